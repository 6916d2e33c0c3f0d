"""Asking for a report, making its PDF, and logging that it was made."""
