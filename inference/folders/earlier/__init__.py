"""Opens the model folders and stored scorings of earlier releases. Nothing here trains."""
