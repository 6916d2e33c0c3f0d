"""Tools for those who build the program. None is part of it."""
