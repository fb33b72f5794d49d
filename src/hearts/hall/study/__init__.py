"""The coach's slow work, kept away from live tables: a stored queue and a worker process."""
