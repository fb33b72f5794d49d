"""Runs the live tables: one command at a time, timers, bot turns and fan-out."""
