"""What a table is, and how it is stored."""
