"""From what somebody asked for to a new table in a free channel."""
