"""The `fast` recipe: BD-PN's split-or-combine decoding over a span scorer. No pointer network."""
