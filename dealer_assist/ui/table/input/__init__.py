"""From key presses to what the dealer meant: named keys, cards and amounts."""
