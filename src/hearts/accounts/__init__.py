"""Players: guests, log-in, chips and ratings."""
