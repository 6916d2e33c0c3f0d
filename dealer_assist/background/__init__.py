"""The one way to run work in a thread, and the one way to run it in another process."""
