"""Entries that belong to no round. A round's own are in `game.events`."""
