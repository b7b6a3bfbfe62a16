"""The daily deal: one hand a day, the same for everyone."""
