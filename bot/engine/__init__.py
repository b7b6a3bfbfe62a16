"""The rules of the game, immutable and pure, on the standard library alone."""
