"""Runs tournaments on Discord: their rounds, threads, message and champion's role."""
