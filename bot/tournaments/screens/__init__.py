"""A tournament's sign-up, standings and podium, and its calls to the players."""
