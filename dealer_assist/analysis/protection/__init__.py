"""Game protection: whether play looks as chance says it should. docs/protection.md has why."""
