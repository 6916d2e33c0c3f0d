"""Tasks that take several steps, each written as a `Flow`."""
