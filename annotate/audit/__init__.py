"""Ranks finished nodes and heads by how likely they are wrong, for a reviewer to look at."""
