"""Model versions, their predictions, and retraining."""
