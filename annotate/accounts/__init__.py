"""People, and logging in."""
