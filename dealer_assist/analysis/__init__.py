"""Odds, game protection and What if."""
