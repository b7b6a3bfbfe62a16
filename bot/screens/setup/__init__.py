"""Opening a table and getting it ready: the lobby, the host's panel and house rules."""
