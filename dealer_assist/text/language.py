"""The language in which the program speaks. The source is in English, which needs no catalogue."""

import gettext
from importlib.resources import files

DOMAIN = "dealer_assist"
CATALOGUES = str(files("dealer_assist") / "text" / "catalogues")
"""Holds `<language>/LC_MESSAGES/dealer_assist.mo`."""

_catalogue = gettext.NullTranslations()
_language = "en"


def use_language(code: str) -> None:
    """Whatever the language's catalogue lacks stays in English."""
    global _catalogue, _language
    _language = code
    _catalogue = gettext.translation(DOMAIN, CATALOGUES, [code], fallback=True)


def current_language() -> str:
    return _language


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word with two meanings, such as Bet the wager and Bet the decision."""
    return _catalogue.pgettext(context, message)
