"""What moderators do: bans, voided matches, resets, exports, and the log of them."""
