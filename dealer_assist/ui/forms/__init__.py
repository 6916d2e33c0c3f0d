"""Forms that the table and the desk share: set-up, signing in, staff, rules and settings."""
