"""Dealer Assist: settle, record and audit live Oasis Poker."""

__version__ = "1.0.0"
