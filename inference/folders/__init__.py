"""Saving, loading and checking a model's folder."""
