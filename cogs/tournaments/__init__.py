"""`/tournament`, and the buttons on a tournament's messages."""
