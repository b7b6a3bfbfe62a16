"""Playing a match: the table, the hand and the results."""
