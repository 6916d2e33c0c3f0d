"""The dealer's window."""
