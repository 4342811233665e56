"""`wenmai start`: the processes, the first start, and the pages that they serve."""
