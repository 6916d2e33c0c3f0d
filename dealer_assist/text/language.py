"""The language in which the program speaks. The source is in English, which needs no catalogue."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

ENGLISH = "en"
CATALOGUES = files("dealer_assist") / "text" / "catalogues"
"""One file for each language, named by its code: `ru.po`."""

_usual = ENGLISH
_for_now = ContextVar("language", default="")


def languages() -> tuple[str, ...]:
    """The codes of all that are shipped, English first."""
    names = sorted(file.name for file in CATALOGUES.iterdir())
    return ENGLISH, *(name.removesuffix(".po") for name in names if name.endswith(".po"))


def language_name(code: str) -> str:
    """In that language itself, so that its speakers can find it."""
    from babel import Locale

    name = Locale.parse(code).get_display_name() or code
    return name[0].upper() + name[1:]


def use_language(code: str) -> None:
    """For the whole process. A record may name a language that is not shipped: that is English."""
    global _usual
    _usual = _shipped(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """For this block and the work that it starts. Other threads keep their language."""
    token = _for_now.set(_shipped(code))
    try:
        yield
    finally:
        _for_now.reset(token)


def current_language() -> str:
    return _for_now.get() or _usual


def locale_name() -> str:
    """Our English is British: its week begins on Monday, and its lists have no last comma."""
    return "en_GB" if current_language() == ENGLISH else current_language()


def _(message: str) -> str:
    return _catalogue(current_language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(current_language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word with two meanings, such as Bet the wager and Bet the decision."""
    return _catalogue(current_language()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message in a constant, which is given to `_` when it is shown."""
    return message


def catalogue_part(code: str, context: str) -> gettext.NullTranslations:
    """Only the messages whose context begins so, which are read in a hundredth of the time."""
    return _catalogue(_shipped(code), f'msgctxt "{context}')


def _shipped(code: str) -> str:
    return code if code in languages() else ENGLISH


@cache
def _catalogue(code: str, holding: str = "") -> gettext.NullTranslations:
    """Compiled here, so that no compiled file can be missing or stale."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    header, *entries = (CATALOGUES / f"{code}.po").read_text(encoding="utf-8-sig").split("\n\n")
    wanted = "\n\n".join([header, *(entry for entry in entries if holding in entry)])
    write_mo(compiled, read_po(io.BytesIO(wanted.encode())))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
