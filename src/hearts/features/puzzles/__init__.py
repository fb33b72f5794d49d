"""Puzzles: positions with one clearly best card, shipped or from a player's own mistakes."""
