"""The share, the backups and the desk's news, as a window shows them."""
