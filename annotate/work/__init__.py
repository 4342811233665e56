"""The queue, and people's annotations, revisions and comments."""
