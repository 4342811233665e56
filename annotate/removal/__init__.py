"""Undoing imports, erasing texts and deleting projects. It may know every other model."""
