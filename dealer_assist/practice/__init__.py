"""Drills for a trainee dealer. Every right answer comes from `game`, and nothing here is play."""
