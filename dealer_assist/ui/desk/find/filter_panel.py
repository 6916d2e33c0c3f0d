"""The controls that say which hands to find."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal

from dealer_assist.game.ranking import HANDS
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import MOST_BOXES
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.events.house import RulesSaved
from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import stored_rules
from dealer_assist.queries.search.filters import HandFilters
from dealer_assist.statements.flags import flag_labels
from dealer_assist.text import _, pgettext
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.find.time_picker import TimePicker
from dealer_assist.ui.desk.find.toggle_row import ToggleRow
from dealer_assist.ui.widgets.inputs import Choice, TextField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, grid, row

_AMOUNT_WIDTH = 96


class FilterPanel(Panel):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.time = TimePicker(desk)
        boxes: dict[int | None, tuple[str, str]] = {
            n: (str(n), _("Box {box}").format(box=n)) for n in range(1, MOST_BOXES + 1)
        }
        self.box = ToggleRow({None: (pgettext("box", "Any"), _("Any box")), **boxes})
        self.amount_from = TextField(
            example=pgettext("before an amount", "From"), name=_("Amount from")
        )
        self.amount_to = TextField(example=pgettext("before an amount", "To"), name=_("Amount to"))
        self.table = Choice[str](blank=_("Any table"), name=_("Table"))
        self.dealer = Choice[str](blank=_("Any dealer"), name=_("Dealer"))
        results = {outcome: outcome.label for outcome in Outcome}
        self.outcome = Choice(results, blank=_("Any result"), name=_("Result"))
        hands = {hand: hand.label for hand in reversed(HANDS)}
        self.hand = Choice(
            hands, blank=pgettext("kind of hand", "Any hand"), name=pgettext("kind of hand", "Hand")
        )
        self.flag = Choice(self._flags(), blank=_("Any flag"), name=_("Flag"))
        self._choices = (self.table, self.dealer, self.outcome, self.hand, self.flag)
        self._lay_out()
        self.time.changed.connect(self.changed)
        self.box.changed.connect(self.changed)
        for choice in self._choices:
            choice.currentIndexChanged.connect(self.changed)
        for field in (self.amount_from, self.amount_to):
            field.setFixedWidth(_AMOUNT_WIDTH)
            field.setToolTip(_("The Ante, or the net that was won or lost."))
            field.textChanged.connect(self.changed)

    def _lay_out(self) -> None:
        amounts = (Label(_("Amount"), "muted"), self.amount_from, self.amount_to)
        when, where = Label(_("Time"), "muted"), Label(_("Box"), "muted")
        when.setFixedHeight(self.box.sizeHint().height())
        lines = grid([(when, self.time), (where, row(self.box, STRETCH, *amounts, gap=6))], [0, 1])
        lines.setAlignment(when, Qt.AlignmentFlag.AlignTop)
        self.fill(lines, row(*((choice, 1) for choice in self._choices), gap=6))

    def refresh(self) -> None:
        self.table.offer(self._desk.table_names)
        names = sorted(self._desk.records.people.values(), key=str.casefold)
        self.dealer.offer({name: name for name in names})
        self.flag.offer(self._flags())

    def _flags(self) -> dict[Flag, str]:
        """A house that never had a jackpot is not offered its flag."""
        saved = (e for journal in self._desk.records.journals for e in journal.events(RulesSaved))
        has_jackpot = any(stored_rules(event.text).jackpot for event in saved)
        labels = flag_labels()
        return {flag: labels[flag] for flag in labels if has_jackpot or flag != Flag.JACKPOT_WIN}

    def clear(self) -> None:
        """Sends no signal."""
        with QSignalBlocker(self):
            self.time.reset()
            self.box.reset()
            self.amount_from.clear()
            self.amount_to.clear()
            for choice in self._choices:
                choice.choose(None)

    def with_text(self, text: str) -> HandFilters:
        """Refuses what it cannot read, since leaving that out would widen the search unseen."""
        least, most = self._amount(self.amount_from), self._amount(self.amount_to)
        if least is not None and most is not None and least > most:
            raise Refusal("bad_amount", _("The first amount is larger than the second."))
        return HandFilters(
            time=self.time.value,
            table=self.table.value,
            box=self.box.value,
            dealer=self.dealer.value,
            outcome=self.outcome.value,
            hand=self.hand.value,
            amount_from=least,
            amount_to=most,
            flag=self.flag.value,
            text=text,
        )

    def _amount(self, field: TextField) -> int | None:
        amount = self._desk.currency.parse(field.text()) if field.text().strip() else None
        if amount and amount < 0:
            advice = _("Type the amount without a minus sign. To find losses, choose a result.")
            raise Refusal("bad_amount", advice)
        return amount
