"""The rules of Hearts, in plain Python with no I/O."""
