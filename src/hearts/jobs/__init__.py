"""Slow work, kept away from live tables: a stored queue and its worker process."""
