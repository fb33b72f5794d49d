"""Measuring and training bots."""
