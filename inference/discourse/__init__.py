"""Paragraph-level discourse parsing with BD-PN. docs/parser.md explains the method."""
