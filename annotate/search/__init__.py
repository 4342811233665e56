"""Finding nodes and heads in finished work: the concordance, precedents and model examples."""
