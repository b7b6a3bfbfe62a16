"""A person's preferences and data, and a server's settings."""
