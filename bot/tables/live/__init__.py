"""The tables in memory: committing each step, and keeping their time."""
