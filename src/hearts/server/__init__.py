"""The server's settings, its process and workers, and the list of features."""
