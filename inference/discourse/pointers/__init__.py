"""The `paper` recipe: BD-PN, with its two pointer networks."""
