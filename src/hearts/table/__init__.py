"""One table as a pure state machine: commands in, events out, with no I/O."""
