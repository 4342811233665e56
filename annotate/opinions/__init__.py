"""Learns how far to trust other systems' opinions, and asks a language model for one."""
