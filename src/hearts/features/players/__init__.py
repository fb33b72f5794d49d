"""Guests and accounts, with their chips, ratings and past games."""

from hearts.features.players.deleting import delete_player

__all__ = ["delete_player"]
