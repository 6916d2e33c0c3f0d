"""The questions that flows ask. Each can be answered by touch, keyboard or numeric pad alone."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from dealer_assist.game.cards import Card
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.services.typed_text import LONGEST_NAME
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.language import current_language, language_name
from dealer_assist.text.reasons import UsualReason, reason_text
from dealer_assist.ui.table.input.entry import (
    CardEntry,
    amount_after,
    as_shown,
    card_keys,
    digit_buttons,
)
from dealer_assist.ui.table.input.keys import Key, Named
from dealer_assist.ui.table.screen import (
    LEFT_COLUMNS,
    NEXT_KEYS,
    PREVIOUS_KEYS,
    TOP_RIGHT,
    UNDO_KEYS,
    WHOLE_LEFT,
    Button,
    Felt,
    Flow,
    Mode,
    PaneItem,
    PaneText,
    Screen,
    TableQuestion,
    primary,
)

_PAGE = 9
_PAD_KEYS = frozenset((*"0123456789/*-+.", Named.ENTER))
_THIRD = LEFT_COLUMNS // 3
_ALPHABETS = (
    ("1234567890-/#", "qwertyuiop'()", "asdfghjkl:&?!", "zxcvbnm,."),
    ("1234567890-ёъ", "йцукенгшщзхії", "фывапролджэє.", "ячсмитьбю"),
    ("1234567890-/#", "áàâäãåāąæçčćď", "éèêëēęėğíīıłñ", "óöøšşūúüž"),
)


class Option(NamedTuple):
    label: str
    value: object
    note: str = ""
    enabled: bool = True


class Choose(TableQuestion):
    """Options are numbered by their place, so a disabled one keeps the others where they are."""

    def __init__(
        self,
        prompt: str,
        options: Sequence[Option],
        note: str = "",
        felt: Felt | None = None,
        zero: Option | None = None,
    ) -> None:
        """`zero` stands under the options, on every page, and its number is 0."""
        super().__init__()
        self._zero = zero
        self._prompt, self._options, self._note, self._felt = prompt, options, note, felt
        self._first = 0

    def screen(self) -> Screen:
        buttons = [
            Button(
                (place % 3 * _THIRD, place // 3, _THIRD, 1),
                option.label,
                partial(self.answer, option.value),
                (str(place + 1),),
                option.note,
                option.enabled,
            )
            for place, option in enumerate(self._options[self._first : self._first + _PAGE])
        ]
        if zero := self._zero:
            answer = partial(self.answer, zero.value)
            buttons.append(Button((0, 3, _THIRD, 1), zero.label, answer, ("0",), zero.note))
        if len(self._options) > _PAGE:
            back, on = partial(self._turn, -_PAGE), partial(self._turn, _PAGE)
            buttons.append(Button((_THIRD, 3, _THIRD, 1), _("Previous page"), back, PREVIOUS_KEYS))
            buttons.append(Button((2 * _THIRD, 3, _THIRD, 1), _("Next page"), on, NEXT_KEYS))
        right: list[PaneItem] = [*_notes(self._note), self.cancel_button(_("Back"), *UNDO_KEYS)]
        return Screen(self._prompt, _("Tap one, or press its number."), buttons, right, self._felt)

    def _turn(self, step: int) -> None:
        if 0 <= self._first + step < len(self._options):
            self._first += step


class _Typed(NamedTuple):
    text: str


class _ChooseOrType(Choose):
    def screen(self) -> Screen:
        return super().screen()._replace(hint=_("Tap one, press its number, or start typing."))

    def key(self, key: Key) -> bool:
        if key.text.isalpha():
            self.answer(_Typed(key.text))
        return key.text.isalpha()


def ask_words(
    prompt: str, usual: Sequence[Option], note: str = "", longest: int = LONGEST_NAME
) -> Flow[str]:
    """One of the usual answers, or any other."""
    choosing = _ChooseOrType(prompt, usual, note, zero=Option(_("Type it"), _Typed("")))
    answer = yield choosing
    if isinstance(answer, _Typed):
        begun_in = choosing if answer.text else None
        answer = yield AskText(prompt, answer.text, longest, begun_in, _own_alphabet())
    return str(answer)


def _own_alphabet() -> int:
    """The one in which the language spells its own name."""
    letter = language_name(current_language())[0].lower()
    return next((n for n, rows in enumerate(_ALPHABETS) if letter in "".join(rows)), 0)


def reason_options(*reasons: UsualReason) -> list[Option]:
    return [Option(reason_text(reason), reason) for reason in reasons]


def as_options(answers: Sequence[str]) -> list[Option]:
    return [Option(answer, answer) for answer in answers]


def buttons_without_pad_key(screen: Screen) -> list[Option]:
    """As options, which a numeric pad can pick by number."""
    missing = (b for b in screen.buttons if b.keys and _PAD_KEYS.isdisjoint(b.keys))
    return [Option(button.label, button.action, enabled=button.enabled) for button in missing]


class Confirm(TableQuestion):
    def __init__(self, prompt: str, note: str, label: str, felt: Felt | None = None) -> None:
        super().__init__()
        right = [self.cancel_button(), primary(label, partial(self.answer, True))]
        self._screen = Screen(prompt, "", [PaneText(WHOLE_LEFT, note, 19)], right, felt)

    def screen(self) -> Screen:
        return self._screen


class AskText(TableQuestion):
    wants_text = True

    def __init__(
        self,
        prompt: str,
        text: str = "",
        longest: int = LONGEST_NAME,
        begun_in: Mode | None = None,
        alphabet: int = 0,
    ) -> None:
        """`begun_in` took the first letter. The same letter may rightly follow, as in Aaron."""
        super().__init__()
        self._begun_in = begun_in
        self._prompt, self._text, self._longest = prompt, text, longest
        self._alphabet = alphabet
        self._capital = not text

    @property
    def subject(self) -> object:
        return self._begun_in or self

    def screen(self) -> Screen:
        keyboard = [
            Button((column, row, 1, 1), letter, partial(self._type, letter))
            for row, letters in enumerate(_ALPHABETS[self._alphabet])
            for column, letter in enumerate(letters.upper() if self._capital else letters)
        ]
        keyboard.append(Button((9, 3, 4, 1), _("Space"), partial(self._type, " ")))
        right: list[PaneItem] = [
            PaneText((0, 0, 20, 1), f"{self._text[-110:]}▏", 19),
            Button((0, 1, 6, 1), pgettext("key", "Shift"), self._shift, chosen=self._capital),
            Button((6, 1, 6, 1), "A Ж Ä", self._next_alphabet, name=_("Other letters")),
            Button((12, 1, 8, 1), _("Erase"), self._erase, UNDO_KEYS),
            self.cancel_button(),
            primary(
                _("Done"), lambda: self.answer(self._text.strip()), enabled=bool(self._text.strip())
            ),
        ]
        return Screen(self._prompt, _("Type, or tap the letters."), keyboard, right)

    def key(self, key: Key) -> bool:
        if key.text:
            self._type(key.text)
        return bool(key.text)

    def _type(self, text: str) -> None:
        if len(self._text) + len(text) > self._longest:
            message = ngettext(
                "That is the limit of {count} character.",
                "That is the limit of {count} characters.",
                self._longest,
            )
            raise Refusal("long_text", message.format(count=count_text(self._longest)))
        self._text, self._capital = self._text + text, False

    def _erase(self) -> None:
        self._text = self._text[:-1]

    def _shift(self) -> None:
        self._capital = not self._capital

    def _next_alphabet(self) -> None:
        self._alphabet = (self._alphabet + 1) % len(_ALPHABETS)


class AskAmount(TableQuestion):
    """Answers in minor units, or with None if an optional amount is skipped."""

    def __init__(
        self, prompt: str, currency: Currency, note: str = "", *, optional: bool = False
    ) -> None:
        super().__init__()
        self._prompt, self._currency, self._note, self._optional = prompt, currency, note, optional
        self._typed = ""

    def screen(self) -> Screen:
        amount = f"{as_shown(self._typed) or '–'} {self._currency.code}"
        shown = PaneText((6, 0, 6, 4), amount, 44, True)
        label = _("Skip") if self._optional and not self._typed else _("Done")
        done = primary(label, self._finish, enabled=self._optional or bool(self._typed))
        left: list[PaneItem] = [*digit_buttons(lambda name: self.key(Key(name))), shown]
        hint = _("Optional.") if self._optional else ""
        return Screen(self._prompt, hint, left, [*_notes(self._note), self.cancel_button(), done])

    def key(self, key: Key) -> bool:
        typed = amount_after(self._typed, key.name, self._currency)
        if typed is not None:
            self._typed = typed
        return typed is not None

    def _finish(self) -> None:
        self.answer(self._currency.parse(self._typed) if self._typed else None)


class AskNumber(AskAmount):
    def __init__(self, prompt: str, note: str = "") -> None:
        super().__init__(prompt, Currency("", 0), note)


class AskCards(TableQuestion):
    """Answers with the cards, or with () for `instead`."""

    def __init__(
        self,
        prompt: str,
        count: int,
        barred: Mapping[Card, Refusal],
        felt: Felt,
        instead: str = "",
    ) -> None:
        super().__init__()
        self._prompt, self._count, self._felt, self._instead = prompt, count, felt, instead
        self._entry = CardEntry(barred)

    def screen(self) -> Screen:
        entry, felt = self._entry, self._felt
        if felt.marks.entering:
            felt = felt._replace(marks=felt.marks._replace(cards=entry.cards, rank=entry.rank))
        right: list[PaneItem] = [
            *card_keys(),
            Button((0, 2, 12, 1), _("Undo"), self._undo, UNDO_KEYS),
            self.cancel_button(cells=(0, 3, 12, 1)),
        ]
        if self._instead:
            right.append(primary(self._instead, partial(self.answer, ())))
        return Screen(self._prompt, "", (), right, felt, entry.unavailable, entry.rank)

    def key(self, key: Key) -> bool:
        return self._entry.key(key, self.card)

    def card(self, card: Card) -> None:
        self._entry.add(card)
        if len(self._entry.cards) == self._count:
            self.answer(self._entry.cards)

    def card_tapped(self, box: int | None, card: Card) -> None:
        if card in self._entry.cards:
            self._entry.remove(card)
        else:
            self.card(card)

    def _undo(self) -> None:
        if not self._entry.take_back():
            self.cancel()


def _notes(note: str) -> list[PaneText]:
    return [PaneText(TOP_RIGHT, note)] if note else []
