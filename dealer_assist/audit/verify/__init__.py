"""The parts of a check. `audit.integrity` puts them together."""
