"""Keeping other players' names off a player's copy."""

import re
from collections.abc import Callable

from dealer_assist.journal.round_log import RoundLog

# Anything shorter would also match ranks, box numbers and common words.
_SHORTEST_MASKED_NAME = 3


def name_mask(log: RoundLog, only_box: int | None) -> Callable[[str], str]:
    """Takes the round's other players out of text that is meant for the player of `only_box`."""
    own = log.state.find_box(only_box) if only_box else None
    names = {getattr(entry.event, "player", "") for entry in log.entries}
    own_name = own.player if own else ""
    others = {name.casefold() for name in names if len(name) >= _SHORTEST_MASKED_NAME}
    others.discard(own_name.casefold())
    if only_box is None or not others:
        return lambda text: text
    # Longest first, so that "Ann" is not found within "Ann Lee".
    choices = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)
    return lambda text: pattern.sub(
        lambda found: "[another player]" if found[0].casefold() in others else found[0], text
    )
