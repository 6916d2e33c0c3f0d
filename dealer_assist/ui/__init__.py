"""The Qt windows. They hold no rule of the game."""
