"""The `fast` recipe: one network that scores spans of paragraphs, sentences or clauses."""
