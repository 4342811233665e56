"""Settings, routes, and what every view and command shares."""
