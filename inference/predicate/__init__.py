"""Predicate heads: the boundary-regression tagger, and the units that it cuts sentences into."""
