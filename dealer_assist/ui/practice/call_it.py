"""Call it: a set of hands, each called against the clock."""

from collections.abc import Mapping
from functools import partial

from dealer_assist.game.explanation import explain
from dealer_assist.game.settlement import Outcome
from dealer_assist.practice.calls import Answer, Call, right_calls
from dealer_assist.practice.cases import CallCase, set_of_cases
from dealer_assist.practice.score_page import seconds_text
from dealer_assist.text import _
from dealer_assist.ui.practice.pictures import case_shapes
from dealer_assist.ui.practice.review import Review
from dealer_assist.ui.practice.session import PracticeSession
from dealer_assist.ui.table.questions import AskAmount
from dealer_assist.ui.table.screen import LEFT_COLUMNS, Button, Felt, Flow, Screen, TableQuestion

_NO_ROUND = Felt(None)


class _AskCall(TableQuestion):
    def __init__(self, prompt: str, labels: Mapping[Answer, str]) -> None:
        super().__init__()
        across = LEFT_COLUMNS // len(labels)
        left = [
            Button((n * across, 0, across, 4), label, partial(self.answer, value), (str(n + 1),))
            for n, (value, label) in enumerate(labels.items())
        ]
        hint = _("Tap one, or press its number.")
        self._screen = Screen(prompt, hint, left, [self.cancel_button(_("Stop"))], _NO_ROUND)

    def screen(self) -> Screen:
        return self._screen


class _AskChips(AskAmount):
    def screen(self) -> Screen:
        screen = super().screen()
        note, _cancel, done = screen.right
        return screen._replace(right=[note, self.cancel_button(_("Stop")), done], felt=_NO_ROUND)


def call_it(session: PracticeSession) -> Flow[None]:
    """Set after set, until the trainee backs out."""
    while True:
        cases, missed, total_ms = set_of_cases(session.rng, session.rules), [], 0
        for number, case in enumerate(cases, start=1):
            session.progress = _("Hand {number} of {count}").format(number=number, count=len(cases))
            is_right, took_ms = yield from _call(session, case)
            total_ms += took_ms
            if not is_right:
                missed.append(case.kind.label)
        prompt = _("You called {right} of {count} right, in {time}").format(
            right=len(cases) - len(missed), count=len(cases), time=seconds_text(total_ms)
        )
        lines = [_("That is {time} a hand.").format(time=seconds_text(total_ms // len(cases)))]
        if missed:
            lines.append(_("To work on: {kinds}.").format(kinds="; ".join(dict.fromkeys(missed))))
        yield Review(prompt, "\n".join(lines), _("Another set"))


def _call(session: PracticeSession, case: CallCase) -> Flow[tuple[bool, int]]:
    """Whether it was right, and how long it took. The first wrong answer ends it."""
    session.start_clock()
    mistake = ""
    for call, right in right_calls(case).items():
        session.picture = partial(case_shapes, case, call)
        if (given := (yield _question(case, call))) != right:
            mistake = _mistake(case, call, right, given)
            break
    took_ms = session.stop_clock()
    session.picture = partial(case_shapes, case, None)
    if mistake:
        session.controller.tell(_("That was wrong. The clock waits while you read why."), "error")
    else:
        remark = _("That hand was right, in {time}.").format(time=seconds_text(took_ms))
        session.controller.tell(remark)
    session.score({case.kind: not mistake}, took_ms)
    if mistake:
        yield Review(mistake, explain(case.rules, case.box, case.dealer), _("Go on"))
    return not mistake, took_ms


def _question(case: CallCase, call: Call) -> TableQuestion:
    currency = case.rules.currency
    match call:
        case Call.PAY_FIRST:
            note = _("The player shows these five, and will then exchange.")
            return _AskChips(_("What do you pay before the exchange?"), currency, note)
        case Call.FEE:
            note = _("Give the amount that you take for it.")
            return _AskChips(_("What is the fee for the exchange?"), currency, note)
        case Call.QUALIFIES:
            return _AskCall(
                _("Does the dealer qualify?"), {True: _("Qualifies"), False: Outcome.NO_GAME.label}
            )
        case Call.WINNER:
            winners: dict[Answer, str] = {
                Outcome.WIN: _("Player"),
                Outcome.LOSE: _("Dealer"),
                Outcome.STANDOFF: Outcome.STANDOFF.label,
            }
            return _AskCall(_("Who wins?"), winners)
        case Call.PAY:
            note = _(
                "Add up the winnings that you pay now. Leave out the stakes themselves, and "
                "whatever you take. If you pay nothing, give 0."
            )
            return _AskChips(_("What do you pay?"), currency, note)


def _mistake(case: CallCase, call: Call, right: Answer, given: Answer) -> str:
    match call:
        case Call.QUALIFIES:
            return _("The dealer qualifies") if right else _("The dealer has no game")
        case Call.WINNER if right is Outcome.STANDOFF:
            return _("It is a standoff")
        case Call.WINNER:
            return _("The player wins") if right is Outcome.WIN else _("The dealer wins")
        case Call.FEE:
            text = _("The fee is {right}, and you said {wrong}")
        case Call.PAY | Call.PAY_FIRST:
            text = _("You pay {right}, and you said {wrong}")
    money = case.rules.currency.text
    return text.format(right=money(int(right)), wrong=money(int(given)))
