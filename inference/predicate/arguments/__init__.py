"""Drafts the arguments of given heads. Only `network` and `training` need torch."""
