"""Pure functions from a table and the time to the table's next state."""
