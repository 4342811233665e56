"""What the training of every model shares: the loop, its checkpoints, and fine-tuning."""
