"""Cards in Latin or Russian letters. A Cyrillic Т is the Russian ace, and looks like a ten."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from dealer_assist.game.cards import SUIT_SYMBOLS, Cards, parse_cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.typed_cards import RUSSIAN_RANKS, RUSSIAN_SUITS, ace_or_ten_text
from dealer_assist.sheets.findings import Place, SheetFindings, quoted, with_alphabet
from dealer_assist.sheets.values.convention import Convention
from dealer_assist.sheets.values.words import is_not_shown
from dealer_assist.text import _

# Each of these has one meaning, whether it is a Russian rank or only looks Latin.
_LATIN = RUSSIAN_RANKS | {"С": "C", "❤": "♥"}
_PLAINER = str.maketrans(_LATIN | {sign.lower(): plain.lower() for sign, plain in _LATIN.items()})
_SUIT = "(?= ?[shdcс♠-♧❤?])"
_CARD = re.compile(f"(?:10|[2-9TJQKAТВДКА]){_SUIT}", re.IGNORECASE)
_CYRILLIC_T = re.compile(f"[Тт]{_SUIT}", re.IGNORECASE)
_RANK_OF_T = {"latin": "T", "russian": "A"}
_SIGNS = {
    name: re.compile(f"(?:{ranks}){_SUIT}", re.IGNORECASE)
    for name, ranks in {"latin": "[AА]", "russian": "10|[ДВ]"}.items()
}
_RUSSIAN, _LATIN_T = (re.compile(f"{rank}{_SUIT}", re.IGNORECASE) for rank in ("[ТКДВ]", "T"))
_WITH_INITIAL = re.compile(f"(10|[2-9TJQKAТВДКА])([{''.join(RUSSIAN_SUITS)}])", re.IGNORECASE)


class HandReader:
    """`survey` every cell of cards, then `conclude`, and only then `read`."""

    def __init__(self, chosen: str | None) -> None:
        self._letters, self._russian_ranks = Convention(chosen), set[str]()

    def survey(self, text: str, place: Place) -> None:
        text = _with_suit_signs(text)
        for way, sign in _SIGNS.items():
            if way not in self._letters.shown and sign.search(text):
                self._letters.learn({way: way}, place, text)
        if not text.isascii():
            self._russian_ranks.update(_RUSSIAN.findall(text.upper()))
            self._letters.learn(_RANK_OF_T if _CYRILLIC_T.search(text) else {}, place, text)

    def conclude(self, findings: SheetFindings) -> None:
        if not (letters := self._letters).unclear or letters.chosen:
            return
        if not letters.way:
            question = _("{place}: The Cyrillic Т in {text} could be a ten or an ace.")
            raise letters.question(question, "cards", {"latin": _("a ten"), "russian": _("an ace")})
        ace = _("Each Cyrillic Т is read as an ace, because the sheet also has 10, Д or В.")
        ten = _("Each Cyrillic Т is read as a ten, because the sheet writes the ace as A.")
        findings.warn(letters.unclear[0], ace if letters.way == "russian" else ten)

    def read(self, text: str) -> Cards:
        text, ranks = _with_suit_signs(text), self._russian_ranks
        is_russian = ranks and (self._letters.way == "russian" or ranks & {"Д", "В"})
        if is_russian and _LATIN_T.search(text):
            cause = _("Among Russian cards, the Latin T in {text} is unclear. Write 10 or A.")
            raise Refusal("not_a_card", cause.format(text=quoted(text)))
        return read_cards(text, self._letters.way)


@lru_cache(maxsize=64)
def read_cards(text: str, letters: str | None = None) -> Cards:
    with suppress(Refusal):
        return parse_cards(text)
    if is_not_shown(text):
        return ()
    if re.search(r"[\dTJQKA]\?", text):
        cause = _("{text} has lost its suit symbols. Save the sheet as CSV UTF-8 or xlsx.")
        raise Refusal("not_a_card", cause.format(text=quoted(text)))
    if not letters and _CYRILLIC_T.search(text):
        raise Refusal("not_a_card", ace_or_ten_text(quoted(text)))
    plain = _CYRILLIC_T.sub(_RANK_OF_T[letters or "latin"], unicodedata.normalize("NFKC", text))
    try:
        return parse_cards(plain := plain.translate(_PLAINER))
    except Refusal as refusal:
        # A name or a word is no slip of one letter.
        if re.search(r"\d", text) or is_like_a_hand(text):
            cause = with_alphabet(refusal.message, plain, wants_latin=True)
            raise Refusal(refusal.code, cause) from None
    return parse_cards(text)


def is_like_a_hand(text: str) -> bool:
    """A mistyped hand is, and a name such as Thaddeus is not."""
    return len(_CARD.findall(_with_suit_signs(text))) > 3


def _with_suit_signs(text: str) -> str:
    """Кч is К♥, in a cell that holds nothing but such cards. Катя stays a name."""
    if text.isascii() or _WITH_INITIAL.sub("", text).strip(" ,;"):
        return text
    return _WITH_INITIAL.sub(
        lambda card: card[1] + SUIT_SYMBOLS[RUSSIAN_SUITS[card[2].upper()]], text
    )
