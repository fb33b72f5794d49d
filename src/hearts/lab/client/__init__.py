"""Sits a bot at a table of a running site, through the public protocol alone."""
