"""Disputes, rulings, and the other forms that write about a hand."""
