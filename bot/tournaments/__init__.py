"""Tournaments: who meets whom, who leads, and what is due. It knows nothing of Discord."""
