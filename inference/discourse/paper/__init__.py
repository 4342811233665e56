"""BD-PN as published: two pointer networks on a fine-tuned encoder."""
