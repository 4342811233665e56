"""Threads of comments at a node, a head or a passage, and the inbox that they reach."""
