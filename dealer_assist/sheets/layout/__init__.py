"""Which columns and rows of a worksheet hold play, as a person would see it."""
