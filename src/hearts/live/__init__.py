"""Running tables: one command at a time, timers, bot turns, and states to every socket."""
