"""Practice and hidden checks: exercises on gold items, done in the same editor as real work."""
