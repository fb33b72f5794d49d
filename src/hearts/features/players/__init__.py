"""Guests and accounts, with their chips, ratings and past games."""
