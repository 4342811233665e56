"""Makes the pictures in docs/images, from a Wenmai of its own with fictional texts."""
