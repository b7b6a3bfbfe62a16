"""Pure functions from what a viewer may see to components, words and pictures."""
