"""A project's items: their texts, their predictions, and how they come in and go out."""
