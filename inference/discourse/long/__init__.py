"""Trees of up to a thousand leaves, decoded block by block. docs/clauses.md has the method."""
