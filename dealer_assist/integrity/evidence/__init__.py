"""One hand's sealed entries, as a file that an outsider can check."""
