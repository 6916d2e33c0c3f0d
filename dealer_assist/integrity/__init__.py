"""Whether the record is as it was written. Nothing here writes, or needs a private key."""
