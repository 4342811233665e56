"""Comparing answers, and approving or returning them."""
