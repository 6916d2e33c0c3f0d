"""The rules of Oasis Poker, with no clock, file or library."""
