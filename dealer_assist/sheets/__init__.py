"""Reading and writing hand sheets."""
