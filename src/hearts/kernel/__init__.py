"""Deals as bit sets, compiled by Numba and stepped in batches."""
