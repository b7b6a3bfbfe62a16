"""The ways in which a table's public messages reach Discord."""
