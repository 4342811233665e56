"""Agreement, and how the work goes."""
