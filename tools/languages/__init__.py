"""Keeping the catalogues in step with the source. docs/languages.md says how to use it."""
