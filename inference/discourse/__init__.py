"""Paragraph-level discourse parsing by splitting and combining. docs/parser.md has the method."""
