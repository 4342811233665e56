"""Text to vectors: loading a pretrained encoder, its device and precision, the cache."""
