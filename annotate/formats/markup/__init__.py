"""Text with tags or marks in it: HTML, Markdown and treebank SGML."""
