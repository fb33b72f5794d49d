"""Finding a seat: setting a table up, the lobby, quick match and table codes."""
