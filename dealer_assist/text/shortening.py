"""Making users' text fit a message or a label."""


def shortened(text: str, longest: int) -> str:
    """At most `longest` characters, of which the last is … if any were left out."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
