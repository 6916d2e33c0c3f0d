"""The one kit of widgets that every window is made of. None reads text as markup."""
