"""Asking who someone is, and for their PIN. The felt stays in view, for a supervisor to check."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Person
from dealer_assist.services.pins import LONGEST_PIN
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _
from dealer_assist.ui.table.input.keys import Key, Named
from dealer_assist.ui.table.screen import (
    LEFT_COLUMNS,
    STEP_KEYS,
    UNDO_KEYS,
    Button,
    Flow,
    PaneItem,
    PaneText,
    Screen,
    TableQuestion,
    primary,
)

_ACROSS, _PLACES = 4, 8


class AskPerson(TableQuestion):
    """Answers with `Credentials`, and checks nothing."""

    def __init__(self, prompt: str, people: Sequence[Person], note: str, *, training: bool) -> None:
        super().__init__()
        self._prompt, self.people, self._note, self._training = prompt, people, note, training
        self._place, self._pin, self.error = 0, "", ""

    @property
    def person(self) -> Person | None:
        return self.people[self._place] if self.people else None

    def screen(self) -> Screen:
        person, takes_pin = self.person, bool(self.people) and not self._training
        typed = "●" * len(self._pin) or (_("No PIN in training") if self._training else _("PIN"))
        confirm = primary(
            _("OK"), self._submit, person.name if person else "", enabled=bool(person)
        )
        right: list[PaneItem] = [
            *self._pin_pad(enabled=takes_pin),
            PaneText((12, 0, 8, 1), typed, 19),
            # A numeric pad's + chooses the next name.
            Button((12, 1, 8, 1), _("Cancel"), self.cancel, (Named.ESC, "/")),
            confirm._replace(meanwhile=_("Checking the PIN…") if self._pin else ""),
        ]
        left: list[PaneItem] = [PaneText((0, 0, LEFT_COLUMNS, 2), self._note, 17), *self._names()]
        hint = _("Tap your name, or find it with + and − or its first letter.")
        hint += " " + _("Then type your PIN.") if takes_pin else ""
        nobody = "" if person else _("Nobody else on the staff may do this. A manager adds staff.")
        return Screen(self._prompt, hint, left, right, error=self.error or nobody)

    def offer(self, person_id: str) -> None:
        self._choose(next((n for n, p in enumerate(self.people) if p.id == person_id), 0))

    def key(self, key: Key) -> bool:
        if key.name in STEP_KEYS:
            self._choose(self._place + STEP_KEYS[key.name])
        elif key.name in UNDO_KEYS:
            self._pin = self._pin[:-1]
        elif key.name.isascii() and key.name.isdigit():
            self._pin = "" if self._training else (self._pin + key.name)[:LONGEST_PIN]
            self.error = ""
        elif key.text.isalpha():
            self._find(key)
        else:
            return False
        return True

    def _pin_pad(self, *, enabled: bool) -> Iterator[Button]:
        """In a telephone's order, as on every other PIN pad."""
        for place, label in enumerate("123456789⌫0"):
            key, name = (Key(label), "") if label.isdigit() else (Key(Named.BACK), _("Erase"))
            cells = (place % 3 * 4, place // 3, 4, 1)
            yield Button(cells, label, partial(self.key, key), enabled=enabled, name=name)

    def _names(self) -> list[Button]:
        wide, count = LEFT_COLUMNS // _ACROSS, len(self.people)
        page = _PLACES - (count > _PLACES)
        first = self._place - self._place % page
        names = [(self.people[n].name, n) for n in range(first, min(first + page, count))]
        cells = [(n % _ACROSS * wide, 2 + n // _ACROSS, wide, 1) for n in range(_PLACES)]
        buttons = [
            Button(cell, name, partial(self._choose, place), chosen=place == self._place)
            for cell, (name, place) in zip(cells, names, strict=False)
        ]
        if count > _PLACES:
            following = partial(self._choose, min(first + page, count))
            buttons.append(Button(cells[-1], _("More names…"), following))
        return buttons

    def _choose(self, place: int) -> None:
        self._place, self._pin, self.error = place % max(len(self.people), 1), "", ""

    def _find(self, key: Key) -> None:
        """The next name that begins with the letter, in the layout in use or in the Latin one."""
        count = len(self.people)
        for letter in (key.text, key.name):
            for place in range(self._place + 1, self._place + 1 + count):
                if self.people[place % count].name.casefold().startswith(letter.casefold()):
                    self._choose(place)
                    return

    def _submit(self) -> None:
        assert self.person is not None
        if not self._pin and not self._training:
            # A stray Enter must not use up one of someone's tries.
            raise Refusal("no_pin", _("Type your PIN first."))
        self.answer(Credentials(self.person.id, self._pin))
        self._pin = ""


def ask_person(
    station: Station,
    prompt: str,
    people: Callable[[], Sequence[Person]],
    note: str,
    attempt: Callable[[Credentials], object],
    offered: str = "",
) -> Flow[None]:
    """Ask until `attempt` is accepted, so that a wrong PIN loses nothing. `offered` is an id."""
    # Someone may just have been added at the desk.
    yield station.sync_house
    question = AskPerson(prompt, people(), note, training=station.training)
    question.offer(offered)
    while True:
        who = yield question
        try:
            yield partial(attempt, who)
        except Refusal as refusal:
            question.error = refusal.message
        else:
            return
