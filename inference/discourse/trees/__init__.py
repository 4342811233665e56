"""Trees as plain data: nodes, segments, pins, and how two trees are compared."""
