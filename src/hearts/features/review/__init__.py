"""The review of a finished game, and each player's progress and mistakes over many."""

from hearts.features.review.mistakes import Mistake, mistakes_of

__all__ = ["Mistake", "mistakes_of"]
