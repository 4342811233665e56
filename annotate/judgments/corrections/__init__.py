"""What a correction of the text does to a judgment and its labels."""
