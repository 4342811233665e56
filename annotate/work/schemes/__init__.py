"""Changing a project's scheme, with the work that uses it."""
