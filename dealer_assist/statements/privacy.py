"""Keeping other players' names off a player's copy."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from dealer_assist.journal.round_log import RoundLog
from dealer_assist.text import _
from dealer_assist.text.reasons import is_usual_reason

Mask = Callable[[str], str]

# Anything shorter would also match ranks, box numbers and common words.
_SHORTEST_NAME, _SHORTEST_NUMBER = 3, 4
_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr", "sir", "the", "and"})
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Chinese, Japanese and Korean set no space round a name, so each character counts as a word."""
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f])+")
_WITHIN_A_NAME = re.compile(r"\s*|[-‐‑'’]")
_RUSSIAN_ENDING = re.compile("[аяоеыиь]{0,2}(?:ми?|х|и|ю|го|му)|[аеиоуыэюяь]{1,2}")
_LONGEST_ENDING = 4
_FLEETING_VOWEL = re.compile("[ео](?=[клц]$)")
"""Павел loses its е in Павла."""


def _players(log: RoundLog, box: int) -> tuple[str, set[str]]:
    """The player at `box`, and everyone who was ever entered in the round."""
    own = log.state.find_box(box)
    return own.player if own else "", {getattr(entry.event, "player", "") for entry in log.entries}


def name_mask(log: RoundLog, only_box: int | None) -> Mask:
    """For the program's own sentences, which give a name whole and as it was entered."""
    if only_box is None:
        return str
    own, names = _players(log, only_box)
    others = {name.casefold() for name in names if len(name) >= _SHORTEST_NAME} - {own.casefold()}
    if not others:
        return str
    # Longest first, so that "Ann" is not found within "Ann Lee".
    choices = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)
    return lambda text: pattern.sub(
        lambda found: _("[another player]") if found[0].casefold() in others else found[0], text
    )


def typed_text_mask(log: RoundLog, box: int, claimant: str, also: Iterable[str]) -> Mask:
    """For what people typed, where any part of a name may stand alone. `also` are other names."""
    own, names = _players(log, box)
    whole = name_mask(log, box)

    def masked(text: str) -> str:
        # A reason from the list names nobody, and must stay the code that is translated.
        if is_usual_reason(text):
            return text
        return whole(without_names(text, {*names, *also}, {own, claimant}))

    return masked


def without_names(text: str, names: Iterable[str], own_names: Iterable[str]) -> str:
    """A word of the reader's own name stays, unless it stands in someone else's."""
    own_names = set(own_names)
    own, theirs = _parts(own_names), _parts(set(names) - own_names)
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(text):
        if _forms(word[0]) & theirs and _may_be_a_name(word[0]):
            if runs and _WITHIN_A_NAME.fullmatch(text, runs[-1][-1].end(), word.start()):
                runs[-1].append(word)
            else:
                runs.append([word])
    for run in reversed(runs):
        if any(not _forms(word[0]) & own for word in run):
            text = text[: run[0].start()] + _("[another player]") + text[run[-1].end() :]
    return text


def _parts(names: Iterable[str]) -> set[str]:
    """A name with an apostrophe or a hyphen may also be typed as one word."""
    spellings = (text for name in names for text in (name, re.sub("[-'’]", "", name)))
    words = {_plain(word) for text in spellings for word in _WORD.findall(text)} - _TITLES
    stems = {stem for word in words for stem in _stems(word)}
    return words | stems | {_FLEETING_VOWEL.sub("", word) for word in words}


def _forms(word: str) -> set[str]:
    """As it is, and without the ending of a plural or of a Russian case."""
    plain = _plain(word)
    stems = {stem for stem in _stems(plain) if len(stem) >= _SHORTEST_NAME or not word.islower()}
    return {plain, re.sub("(?<=...)s$", "", plain), *stems}


def _stems(plain: str) -> set[str]:
    """Whatever may be left without a Russian ending, down to the two letters of Оля."""
    cuts = range(max(2, len(plain) - _LONGEST_ENDING), len(plain))
    return {plain[:cut] for cut in cuts if _RUSSIAN_ENDING.fullmatch(plain, cut)}


def _plain(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _may_be_a_name(word: str) -> bool:
    """A short surname such as Li may be one. An initial, a small word or an amount is not."""
    if word.isdigit():
        return len(word) >= _SHORTEST_NUMBER
    if len(word) == 1:
        return re.match(f"[{_UNSPACED}]", word) is not None
    return len(word) >= _SHORTEST_NAME or not word.islower()
