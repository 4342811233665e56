"""The Macro Chinese Discourse Treebank's XML. docs/formats.md describes it."""
