"""The daily deal: the same cards and opponents for everyone, and a score to beat."""
