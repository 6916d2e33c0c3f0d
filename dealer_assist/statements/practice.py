"""What a trainee's page of scores says. It comes from no journal."""

from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.integrity.wording import Verdict
from dealer_assist.journal.events.house import Settings
from dealer_assist.statements.heading import Heading
from dealer_assist.text import _


class ScoreTable(NamedTuple):
    titles: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class PracticeStatement(NamedTuple):
    heading: Heading
    facts: tuple[tuple[str, str], ...]
    figures: tuple[tuple[str, str], ...]
    tables: tuple[ScoreTable, ...]
    note: str


class _PracticeHeading(Heading):
    @property
    def marks(self) -> list[str]:
        return [_("PRACTICE: NOT A RECORD OF PLAY")]


def practice_heading(
    settings: Settings, currency: Currency, trainee: str, period: str, printed: str
) -> Heading:
    return _PracticeHeading(
        title=_("Practice scores"),
        casino=settings.casino,
        table=trainee,
        period=period,
        time_zone=settings.time_zone,
        currency=currency,
        author=trainee,
        printed=printed,
        rule_sets="",
        side="",
        training=True,
        verdict=Verdict(sound=False, is_whole=False, headline="", lines=(), in_full=()),
    )
