"""Picks the next texts to annotate from a large pool, and shares them out."""
