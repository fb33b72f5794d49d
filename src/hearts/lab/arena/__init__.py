"""Measures bots against each other, on duplicate deals or whole games."""
