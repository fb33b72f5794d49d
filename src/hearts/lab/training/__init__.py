"""Self-play training of the learned bots, in NumPy and Numba."""
