"""Practice on protected gold items, a pass mark before the queue, and hidden checks."""
