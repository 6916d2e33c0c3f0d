"""Trains the networks that read cards. README.md is their model card."""
