"""Judgments: finding their facts, and their sentences as JSON Lines and BIO."""
