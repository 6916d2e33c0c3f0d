"""A trainee's scores in words, for the screen and for the printed page."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from dealer_assist.files import whole_file
from dealer_assist.journal.calendar import Calendar, Clock, system_clock
from dealer_assist.practice.scores import LATEST, Score, Try, on_topics, trainee_text
from dealer_assist.practice.setting import PracticeSetting
from dealer_assist.practice.topics import CaseKind, RoundPart, Topic
from dealer_assist.progress import Progress, no_progress
from dealer_assist.rule_files import rules_name
from dealer_assist.statements.practice import PracticeStatement, ScoreTable, practice_heading
from dealer_assist.text import _, pgettext
from dealer_assist.text.amounts import amount_text, count_text
from dealer_assist.text.dates import day_text, moment_text
from dealer_assist.text.phrases import shortened

_DAYS_SHOWN = 10
_LONGEST_RULES = 200
_NONE = "–"


def seconds_text(ms: int | None) -> str:
    return (
        _NONE if ms is None else _("{seconds} s").format(seconds=amount_text((ms + 50) // 100, 1))
    )


def score_table(title: str, topics: Sequence[Topic], tries: Sequence[Try]) -> ScoreTable:
    latest = _("Last {count}").format(count=LATEST)
    rows = []
    for topic in topics:
        score = Score.of(on_topics(tries, topic))
        lately = _out_of(sum(score.latest), len(score.latest))
        figures = (_out_of(score.right, score.tried), _share(score), lately)
        rows.append((topic.label, *figures, seconds_text(score.usual_ms)))
    return ScoreTable((title, pgettext("score", "Right"), "%", latest, _("Time")), tuple(rows))


def drill_tables(kinds: Sequence[CaseKind], tries: Sequence[Try]) -> tuple[ScoreTable, ScoreTable]:
    """`kinds` are listed even if they were never tried."""
    listed = [kind for kind in CaseKind if kind in kinds or on_topics(tries, kind)]
    return (
        score_table(_("Deal a round"), list(RoundPart), tries),
        score_table(_("Call it"), listed, tries),
    )


def write_scores(
    setting: PracticeSetting,
    kinds: Sequence[CaseKind],
    tries: Sequence[Try],
    path: Path,
    progress: Progress = no_progress,
    clock: Clock = system_clock,
) -> str:
    """`tries` are one trainee's, and not empty. Returns a warning, which is usually empty."""
    # ReportLab is slow to load.
    from dealer_assist.integrity.signing.certificates import signing_for
    from dealer_assist_reports.document import document
    from dealer_assist_reports.practice import lay_out_scores

    statement = _statement(setting, kinds, tries, clock())
    paper, font = setting.settings.paper, setting.terminal.extra_font
    heading = statement.heading
    signer, warning = signing_for(setting.folder, clock())
    with whole_file(path) as scratch, document(scratch, heading, paper, font, signer) as page:
        lay_out_scores(page, statement)
    return " ".join(filter(None, (warning, page.typeface.warning())))


def _statement(
    setting: PracticeSetting, kinds: Sequence[CaseKind], tries: Sequence[Try], now_ms: int
) -> PracticeStatement:
    calendar, trainee = Calendar(setting.settings), trainee_text(tries[-1].trainee)
    in_order = sorted(tries, key=lambda each: each.at_ms)
    by_day = groupby(in_order, lambda each: calendar.local(each.at_ms).date())
    days = [(day_text(day), list(on_day)) for day, on_day in by_day]
    period = " – ".join(dict.fromkeys((days[0][0], days[-1][0])))
    rule_sets = "; ".join(dict.fromkeys(rules_name(each.rules) for each in reversed(tries)))
    printed = moment_text(calendar.local(now_ms))
    titles = (_("Clean rounds"), _("Time for a round"), _("Right calls"), _("Time for a call"))
    daily = tuple((day, *_summary(on_day)) for day, on_day in days[-_DAYS_SHOWN:])
    return PracticeStatement(
        practice_heading(setting.settings, setting.rules.currency, trainee, period, printed),
        facts=(
            (_("Trainee"), trainee),
            (_("Period"), period),
            (_("Rules"), shortened(rule_sets, _LONGEST_RULES)),
        ),
        figures=tuple(zip(titles, _summary(tries), strict=True)),
        tables=(*drill_tables(kinds, tries), ScoreTable((_("Latest days"), *titles), daily)),
        note=_(
            "A round is clean if no slip stood when it was paid. A call is right if every answer "
            "about the hand was right. Times are the medians of the clean rounds and right calls. "
            "The trainee gives their own name, and nothing on this page is verified."
        ),
    )


def _summary(tries: Sequence[Try]) -> tuple[str, ...]:
    scores = (Score.of(on_topics(tries, RoundPart.WHOLE)), Score.of(on_topics(tries, *CaseKind)))
    return tuple(
        text for s in scores for text in (_out_of(s.right, s.tried), seconds_text(s.usual_ms))
    )


def _out_of(right: int, tried: int) -> str:
    text = _("{right} of {tried}").format(right=count_text(right), tried=count_text(tried))
    return text if tried else _NONE


def _share(score: Score) -> str:
    """Rounded down, so that 100 means no mistake at all."""
    return str(100 * score.right // score.tried) if score.tried else _NONE
