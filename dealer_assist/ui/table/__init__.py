"""The dealer's window.

`window` hands each input to the current mode: routine `play`, or a question that one of the `flows`
has asked. `controller` runs the flows and their writes. The mode then describes a `screen`, and
`console` shows it.
"""
