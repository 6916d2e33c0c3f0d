"""First use: training, a new casino, joining a floor, or restoring a backup."""
