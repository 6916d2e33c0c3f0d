"""Builds the offline installer for Windows, on Debian. See docs/windows.md."""
