"""rstWeb's files: rs3, and rs4, which adds signals and secondary edges. See docs/formats.md."""

SUFFIXES = (".rs3", ".rs4")
# Treebanks keep other forms of a document beside its file. They are not texts of their own.
TWINS = dict.fromkeys(SUFFIXES, (".txt", ".dis", ".rsd"))
