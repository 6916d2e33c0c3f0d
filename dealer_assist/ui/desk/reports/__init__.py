"""Choosing a report, and hand sheets in and out."""
