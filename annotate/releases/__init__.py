"""Finished work out: as files, and as named releases that never change."""
