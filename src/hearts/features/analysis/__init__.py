"""The analysis board: any position, with every move valued and explained."""
