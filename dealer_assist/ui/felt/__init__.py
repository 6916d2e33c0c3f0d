"""The painted felt, and the grid of cards. The table and the desk both show them."""
