"""Files that bring their own segments, and perhaps a tree: rs3, .dis, .rsd and DISRPT's."""

# Treebanks keep other forms of a document beside its file. They are not texts of their own.
TWINS = {
    **dict.fromkeys((".rs3", ".rs4"), (".txt", ".dis", ".rsd")),
    ".dis": (".txt", ".rsd"),
    ".rsd": (".txt",),
}
