"""Lobbies, seats, clocks and results: the one path of every move."""
