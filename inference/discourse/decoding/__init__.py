"""From a text's scoring and a person's pins to a tree and its trace. It needs NumPy alone."""
