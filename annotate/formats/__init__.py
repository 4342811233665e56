"""Readers and writers between bytes and plain data. Nothing here knows the database."""
