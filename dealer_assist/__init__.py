"""Dealer Assist: settle, record and audit live Oasis Poker."""

__version__ = "2.0.0"
