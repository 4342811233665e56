"""The tables that a corpus paper needs, of a project or of a release."""
