"""Gets screens onto Discord, and keeps them there."""
