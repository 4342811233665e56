"""Trees of up to a thousand leaves, decoded block by block. docs/long-trees.md has the method."""
