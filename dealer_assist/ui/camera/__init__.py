"""The camera's set-up window, and the link to its process, which the table uses too."""
