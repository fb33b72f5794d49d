"""The coach's words, in the reader's language, and what its routes depend on."""
