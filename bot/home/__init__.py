"""A server's home post, and the list of its members who want to be pinged."""
