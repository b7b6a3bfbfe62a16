"""Keeps each table's public message and each person's hand up to date."""
