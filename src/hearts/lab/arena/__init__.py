"""Measures two bots against each other, two against two, on duplicate deals or whole games."""
