"""Deal a round: the customers play, and the trainee enters it in the table's routine play."""

from dealer_assist.demo.crowd import Crowd
from dealer_assist.demo.dealing import Deal, deal_round
from dealer_assist.game.events import CardReplaced, Undone
from dealer_assist.game.round import Stage
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.practice.in_view import InView, all_that_was_seen, in_view
from dealer_assist.practice.score_page import seconds_text
from dealer_assist.practice.setting import clear_table
from dealer_assist.practice.slips import Slip, find_slips, parts_tried
from dealer_assist.practice.topics import RoundPart, Topic
from dealer_assist.text import _, ngettext
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.practice.review import Review
from dealer_assist.ui.practice.session import PracticeSession
from dealer_assist.ui.table.screen import Felt, Flow

# The crowd seldom changes a stake, and a trainee needs changes to notice.
_ROUNDS_OF_CHANGES = 6
_SLIPS_SHOWN = 8


class DealDrill:
    def __init__(self, session: PracticeSession) -> None:
        self._session, self._table = session, session.controller.table
        self._crowd = Crowd(session.rng, session.rules)
        self.deal: Deal | None = None
        """The round being entered."""
        self._reviewed: Deal | None = None
        self._number = self._count = 0

    @property
    def is_paid(self) -> bool:
        return bool(self.deal and self._log and self._log.state.closed)

    @property
    def _log(self) -> RoundLog | None:
        log = self._table.log
        return log if log and log.number == self._number else None

    def seen(self, marks: Marks) -> InView | None:
        """What lies on the table now, unless the drill is over."""
        if self.deal is None:
            return all_that_was_seen(self._reviewed) if self._reviewed else None
        turned = marks.box if marks.entering is Stage.SHOWDOWN else None
        return in_view(self.deal, self._log.state if self._log else None, turned)

    def begin(self) -> Flow[None]:
        """With new customers, at an empty table."""
        yield lambda: clear_table(self._table)
        self._crowd, self._count = Crowd(self._session.rng, self._session.rules), 0
        self._deal()

    def stop(self) -> None:
        """An unfinished round is not scored."""
        self.deal = self._reviewed = None

    def review(self) -> Flow[None]:
        session, deal, log = self._session, self.deal, self._log
        assert deal and log
        self.deal, self._reviewed = None, deal
        took_ms, slips = session.stop_clock(), find_slips(deal, log.state)
        wrong = {slip.part for slip in slips} | ({RoundPart.WHOLE} if slips else set())
        marks: dict[Topic, bool] = {part: part not in wrong for part in parts_tried(log.state)}
        if slips:
            session.controller.tell(_("Compare your screen with the table above it."), "error")
            prompt = ngettext("{count} slip, in {time}", "{count} slips, in {time}", len(slips))
        else:
            prompt = _("A clean round, in {time}")
        session.score(marks, took_ms)
        prompt = prompt.format(count=len(slips), time=seconds_text(took_ms))
        yield Review(prompt, _account(slips, log), _("Next round"), Felt(log.state))
        yield lambda: clear_table(self._table, keep_stakes=True)
        self._deal()

    def _deal(self) -> None:
        session = self._session
        *_passed_over, stakes = (self._crowd.next_stakes() for _n in range(_ROUNDS_OF_CHANGES))
        self.deal = deal_round(session.rng, stakes, rules=session.rules)
        self._number, self._count = self._table.next_number, self._count + 1
        session.picture, session.progress = None, _("Round {number}").format(number=self._count)
        session.start_clock()


def _account(slips: list[Slip], log: RoundLog) -> str:
    lines = [slip.text for slip in slips[:_SLIPS_SHOWN]]
    if more := len(slips[_SLIPS_SHOWN:]):
        text = ngettext("There is {count} more slip.", "There are {count} more slips.", more)
        lines.append(text.format(count=more))
    if not slips:
        lines.append(_("Every stake, decision and card was entered as it lay on the table."))
    if mended := sum(isinstance(entry.event, Undone | CardReplaced) for entry in log.entries):
        text = ngettext(
            "You mended {count} entry, which cost only time.",
            "You mended {count} entries, which cost only time.",
            mended,
        )
        lines.append(text.format(count=mended))
    return "\n".join(lines)
