"""Teaching the game: `/help` and `/rules`."""
