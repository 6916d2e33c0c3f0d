"""Arabic and Hebrew, joined and ordered for a PDF, which draws every line from the left."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from arabic_reshaper import ArabicReshaper  # type: ignore[import-untyped]

_LETTER = r"[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_PHRASE = re.compile(rf"{_LETTER}+(?:[ \u200a'.-]+{_LETTER}+)*")
_NON_JOINER = re.compile(rf"(?<={_LETTER})\u200c(?={_LETTER})")


def with_half_spaces(text: str) -> str:
    """Persian spelling needs this control character, so it prints as the gap that it stands for."""
    return _NON_JOINER.sub("\u200a", text)


def as_drawn(line: str) -> str:
    """`line` must hold no control characters."""
    phrases = _PHRASE.findall(line)
    if not phrases:
        return line
    letters = [character for character in line if character.isalpha()]
    if letters and _PHRASE.match(letters[0]) and 2 * sum(map(len, phrases)) > len(letters):
        return _from_the_right(line)
    # Unicode's own order would also reverse the amounts that follow a name in an English sentence.
    return _PHRASE.sub(lambda phrase: _from_the_right(phrase[0]), line)


def _from_the_right(text: str) -> str:
    # The package's newer, compiled function does not mirror brackets.
    from bidi.algorithm import get_display  # type: ignore[import-untyped]

    return str(get_display(_joiner().reshape(text), base_dir="R"))


@cache
def _joiner() -> "ArabicReshaper":
    # It is slow to import, and few reports hold Arabic.
    from arabic_reshaper import ArabicReshaper

    # DejaVu Sans has the vowel marks, and lacks this ligature.
    ligature = "ARABIC LIGATURE ALLAH"  # Not translated: it is the name of an option.
    return ArabicReshaper({"delete_harakat": False, ligature: False})
