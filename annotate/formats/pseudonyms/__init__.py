"""Finds people's names, numbers and addresses in a judgment, and replaces them as courts do."""
