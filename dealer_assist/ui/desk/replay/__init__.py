"""One round, step by step, and what if it had gone otherwise."""
