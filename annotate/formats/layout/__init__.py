"""Finds the paragraphs and credits in lines of text, whichever format they came from."""
