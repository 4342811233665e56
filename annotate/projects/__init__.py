"""Projects, their members, scheme and guideline, and what a kind of item must supply."""
