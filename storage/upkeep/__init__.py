"""Looking after a database: checking, copying, restoring and erasing."""
