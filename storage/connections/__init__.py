"""Reaching SQLite and PostgreSQL: addresses, locks and the one writer."""
