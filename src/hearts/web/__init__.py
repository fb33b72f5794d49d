"""Routes, sockets, pages and translations."""
