"""What is particular to articles and their trees."""
