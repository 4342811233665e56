"""A whole installation as one zip, from which either database can be filled."""
