"""Finding hands in every table's journal."""
