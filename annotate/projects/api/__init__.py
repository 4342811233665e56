"""The REST API of projects, their people, their items and the work on them."""
