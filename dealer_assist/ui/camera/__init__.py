"""Setting up a table's camera."""
