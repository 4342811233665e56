"""Agreement, the dashboard, and the tables that a corpus paper needs."""
