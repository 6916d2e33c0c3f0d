"""The widgets of the dealer's window. They show a `Screen`, and decide nothing."""
