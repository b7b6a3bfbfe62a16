"""What every screen is made with: components, button ids and words."""
