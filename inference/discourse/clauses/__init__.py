"""A segmenter and a parser for the units below the paragraph: the `clauses` recipe."""
