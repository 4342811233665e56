"""The workflow, for every kind of item: import, annotate, submit, export."""
