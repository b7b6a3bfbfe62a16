"""Tournaments: who meets whom, who leads, their screens, and what runs them."""
