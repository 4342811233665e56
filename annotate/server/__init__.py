"""Wenmai's processes: starting, checking and watching them. Backup and restore."""
