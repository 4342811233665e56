"""The queue, people's annotations, and their review."""
