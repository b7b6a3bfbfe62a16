"""The coach's button."""
