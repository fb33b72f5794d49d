"""A table's own routes, socket and page."""
