"""What is particular to judgments, their sentences and their predicate heads."""
