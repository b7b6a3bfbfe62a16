"""Screens of the coach: the review of a hand, and the reason for a move."""
