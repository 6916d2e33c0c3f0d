"""Everything recorded about a dispute, as a page to read."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor, QTextLength, QTextTableFormat
from PySide6.QtWidgets import QTextBrowser

from dealer_assist.game.money import Currency
from dealer_assist.journal.events import cases as ev
from dealer_assist.queries.cases import Dispute
from dealer_assist.statements.rulings import decided_by
from dealer_assist.text import _
from dealer_assist.text.dates import day_text
from dealer_assist.text.phrases import bytes_text
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.disputes.wording import movement, ruling_name
from dealer_assist.ui.widgets.theme import colour, palette


class DisputeFile(QTextBrowser):
    """Built through a cursor, which inserts text as it is and reads no markup."""

    file_wanted = Signal(object, bool)
    """The `FileAttached`, and whether to save a copy and not open it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._files: list[ev.FileAttached] = []
        self._shown: object = None
        self.setAccessibleName(_("The dispute's file"))
        self.setOpenLinks(False)
        self.anchorClicked.connect(
            lambda url: self.file_wanted.emit(self._files[int(url.path())], url.scheme() == "save")
        )

    def show_dispute(self, dispute: Dispute, currency: Currency, explanation: str) -> None:
        if self._shown == (shown := (dispute, explanation, palette())):
            return
        self._shown, self._files = shown, [file.event for file in dispute.files]
        self.clear()
        layout = QTextTableFormat()
        layout.setBorder(0)
        layout.setCellPadding(4)
        layout.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        layout.setColumnWidthConstraints(
            [QTextLength(QTextLength.Type.PercentageLength, share) for share in (22, 78)]
        )
        self._table = QTextCursor(self.document()).insertTable(1, 2, layout)
        opened = dispute.opened.event
        for name, text in (
            (_("Claim"), opened.claim),
            (_("Amount"), currency.column(opened.amount) if opened.amount else ""),
            (_("The record"), explanation),
            (_("Contact"), opened.contact),
            (_("Staff"), opened.staff),
            (_("Witnesses"), opened.witnesses),
            (_("Video"), opened.video),
        ):
            if text:
                self._row(name).insertText(text, _ink())
        later = [*dispute.notes, *dispute.files, *dispute.rulings, *dispute.notified]
        for at_ms, actor, event in sorted(later, key=lambda stamped: stamped[0]):
            cursor = self._event(event, dispute, currency)
            people = decided_by(self._desk.records.name_of, actor, getattr(event, "approver", ""))
            signed = f"{self._desk.stamp(at_ms)}, {people}"
            cursor.insertText(f"\n{signed}", _ink("muted"))
        self._table.removeRows(0, 1)

    def _row(self, name: str) -> QTextCursor:
        self._table.appendRows(1)
        last = self._table.rows() - 1
        self._table.cellAt(last, 0).firstCursorPosition().insertText(name, _ink("muted"))
        return self._table.cellAt(last, 1).firstCursorPosition()

    def _event(self, event: object, dispute: Dispute, currency: Currency) -> QTextCursor:
        if isinstance(event, ev.DisputeRuled):
            cursor = self._row(
                _("Ruling") if event is dispute.rulings[-1].event else _("Earlier ruling")
            )
            moved = movement(event.adjustment, currency)
            if event.adjustment:
                day = day_text(date.fromisoformat(event.day))
                moved = _("{payment}, posted on {day}").format(payment=moved, day=day)
            cursor.insertText(f"{ruling_name(event.ruling)}. {moved}.\n", _ink(bold=True))
            cursor.insertText(event.reason_in_full(currency), _ink())
        elif isinstance(event, ev.FileAttached):
            cursor, place = self._row(_("File")), self._files.index(event)
            cursor.insertText(event.name, _ink("accent", link=f"open:{place}"))
            facts = f"{bytes_text(event.size)}, SHA-256 {event.sha256[:12]}…"
            cursor.insertText(f"  {facts}  ", _ink())
            cursor.insertText(_("Save a copy"), _ink("accent", link=f"save:{place}"))
        elif isinstance(event, ev.RegulatorNotified):
            cursor = self._row(_("Regulator"))
            cursor.insertText(_("Notified: {reference}").format(reference=event.reference), _ink())
        else:
            assert isinstance(event, ev.DisputeNoted)
            cursor = self._row(_("Note"))
            cursor.insertText(event.text, _ink())
        return cursor


def _ink(name: str = "text", *, bold: bool = False, link: str = "") -> QTextCharFormat:
    ink = QTextCharFormat()
    ink.setForeground(colour(name))
    ink.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    if link:
        ink.setAnchor(True)
        ink.setAnchorHref(link)
        ink.setFontUnderline(True)
    return ink
