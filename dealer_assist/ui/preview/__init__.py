"""A report in a window of its own, to read, print or save."""
