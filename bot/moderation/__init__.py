"""What moderators can do in a server: bans, voiding matches, resets, exports and their log."""
