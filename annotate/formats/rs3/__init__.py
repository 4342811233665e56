"""rstWeb's and RSTTool's files: rs3, and rs4, which adds signals and secondary edges."""
