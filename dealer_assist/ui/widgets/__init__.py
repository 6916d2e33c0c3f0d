"""The one kit of widgets that every window is made of.

None reads text as markup. Every control has a name for screen readers: a button has its text, a
field has its label in a `Form`, and anything else is given one.
"""
