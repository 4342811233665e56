"""What a correction of the text does to an article, its labels and its imported file."""
