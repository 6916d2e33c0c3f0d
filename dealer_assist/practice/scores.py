"""Trainees' scores: one line for each try, in a file that no journal, share or backup includes."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import msgspec

from dealer_assist.data_folder import PRACTICE_SCORES
from dealer_assist.game.refusal import Refusal
from dealer_assist.practice.topics import CaseKind, RoundPart, Topic
from dealer_assist.text import N_, _

LATEST = 10
GUEST = N_("Guest")
"""Stored as it is, so that a guest has the same scores in any language."""
_TOPICS: dict[str, Topic] = {topic.value: topic for topic in (*CaseKind, *RoundPart)}
# The calendar can show any moment before the year 3000.
_LAST_MS = 32_000_000_000_000


class Try(msgspec.Struct, frozen=True):
    trainee: str
    at_ms: int
    rules: str
    """The rule set's name."""
    topic: str
    right: bool
    took_ms: int | None = None
    """The parts of a round are not timed apart."""


class Score(NamedTuple):
    tried: int
    right: int
    latest: tuple[bool, ...]
    usual_ms: int | None
    """The median time of the right ones, since a quick wrong answer is worth nothing."""

    @classmethod
    def of(cls, tries: Sequence[Try]) -> "Score":
        marks = [each.right for each in tries]
        times = [each.took_ms for each in tries if each.right and each.took_ms is not None]
        usual_ms = round(median(times)) if times else None
        return cls(len(marks), sum(marks), tuple(marks[-LATEST:]), usual_ms)


def trainee_text(trainee: str) -> str:
    return _(GUEST) if trainee == GUEST else trainee


def on_topics(tries: Iterable[Try], *topics: Topic) -> list[Try]:
    return [each for each in tries if each.topic in topics]


class ScoreBook:
    def __init__(self, folder: Path) -> None:
        self.path = folder / PRACTICE_SCORES
        self._tries: list[Try] = []
        self.unreadable = 0
        """Lines that were passed over. They stay in the file."""
        try:
            lines = self.path.read_bytes().splitlines() if self.path.exists() else []
        except OSError as error:
            message = _("The scores in {path} cannot be read: {cause}.")
            cause = error.strerror
            raise Refusal("cannot_read", message.format(path=self.path, cause=cause)) from error
        for line in filter(bytes.strip, lines):
            if found := _decoded(line):
                self._tries.append(found)
            else:
                self.unreadable += 1

    @property
    def trainees(self) -> list[str]:
        """Whoever practised last is first."""
        names = {each.trainee.casefold(): each.trainee for each in self._tries}
        order = dict.fromkeys(each.trainee.casefold() for each in reversed(self._tries))
        return [names[key] for key in order]

    def tries_of(self, trainee: str) -> list[Try]:
        return [each for each in self._tries if each.trainee.casefold() == trainee.casefold()]

    def add(self, *tries: Try) -> None:
        # The line break comes first, so that a line torn by a power cut spoils no other.
        lines = b"".join(b"\n" + msgspec.json.encode(each) for each in tries)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(lines)
        except OSError as error:
            message = _("This score was not saved in {path}: {cause}.")
            cause = error.strerror
            raise Refusal("cannot_write", message.format(path=self.path, cause=cause)) from error
        self._tries += tries


def _decoded(line: bytes) -> Try | None:
    try:
        found = msgspec.json.decode(line.decode("utf-8-sig"), type=Try)
    except (msgspec.DecodeError, UnicodeError):
        return None
    return found if found.topic in _TOPICS and 0 <= found.at_ms < _LAST_MS else None
