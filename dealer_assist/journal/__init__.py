"""The append-only, hash-chained, sealed record."""
