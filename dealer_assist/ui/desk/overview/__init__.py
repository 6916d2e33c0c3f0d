"""The day at a glance, what needs attention, and the full check."""
