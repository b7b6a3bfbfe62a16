"""Slash commands and the click router: parse, call a table, answer."""
