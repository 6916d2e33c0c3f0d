"""The Practice window: the dealer's own window, on a throwaway table, with drills as its flows."""
