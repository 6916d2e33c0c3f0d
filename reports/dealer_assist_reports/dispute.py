"""The dispute report, and the player's copy of it."""

from dealer_assist.journal.events.house import Settings
from dealer_assist.statements.answer import Answer
from dealer_assist.statements.dispute import DisputeStatement
from dealer_assist.statements.hand import BoxStatement
from dealer_assist.text import _
from dealer_assist_reports.document import closing, findings, title_block
from dealer_assist_reports.drawings import photograph, signature_lines
from dealer_assist_reports.grid import GridRow, Text, untitled
from dealer_assist_reports.hand import boxes, pictures, proof, rules_applied, timeline, warnings
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import PROSE, SMALL, SMALL_STRONG, STRONG, Style

_LOGO_WIDTH, _LOGO_HEIGHT = 132, 42


def lay_out_dispute(page: ReportPage, dispute: DisputeStatement) -> None:
    page.on_one_page(lambda each: _dispute(each, dispute))


def _dispute(page: ReportPage, dispute: DisputeStatement) -> None:
    """What ends the argument comes first, down to the signatures; the supporting record follows."""
    hand, box = dispute.hand, dispute.box
    if dispute.answer:
        _letterhead(page, dispute.house)
        findings(page)
        _answer(page, dispute.answer)
    else:
        title_block(page)
    page.section(_("Claim"))
    page.facts(dispute.claim)
    page.section(_("The hand"), keep=100)
    warnings(page, hand)
    boxes(page, hand, [box])
    if not dispute.answer:
        _amounts(page, box)
    own = {line.basis for line in box.lines}
    rules_applied(page, [basis for basis in hand.bases if basis in own], hand, [box])
    shown = [p for p in hand.pictures if p.reading.read.box in (None, box.number)]
    # A player's copy is meant to be one page.
    pictures(page, shown, small=bool(dispute.answer))
    _rulings(page, dispute)
    signature_lines(page, _("Manager"), _("Player"), _("Witness"))
    timeline(page, hand)
    if dispute.internal:
        page.section(_("Internal: not on the player’s copy"))
        page.facts(dispute.internal)
    if others := [other for other in hand.boxes if other is not box]:
        page.section(_("The other boxes"), keep=60)
        boxes(page, hand, others, with_dealer=False)
        rules_applied(page, [basis for basis in hand.bases if basis not in own], hand, others)
    pictures(page, [picture for picture in hand.pictures if picture not in shown])
    if dispute.answer:
        _small_print(page)
    else:
        closing(page)
    proof(page, hand, dispute.desk_keys)


def _letterhead(page: ReportPage, house: Settings) -> None:
    heading = page.heading
    licence = _("Licence {number}").format(number=house.licence) if house.licence else ""
    words = [
        Text(heading.casino, Style(12, bold=True)),
        *(Text(line, PROSE) for line in (licence, heading.title) if line),
    ]
    logo = photograph(page, house.logo, _LOGO_WIDTH - 6, _LOGO_HEIGHT) if house.logo else None
    columns = untitled(page.width - _LOGO_WIDTH, _LOGO_WIDTH)
    page.table(columns, [GridRow([words, logo or ""], rule=0)])
    page.top -= 2
    page.rule(page.top, 1.25)
    page.top -= 2
    if not heading.verdict.sound:
        page.text(heading.verdict.headline, STRONG)


def _answer(page: ReportPage, answer: Answer) -> None:
    page.top -= 4
    page.text(answer.headline, Style(20, bold=True))
    page.lines(filter(None, answer.why), Style(9.5))


def _amounts(page: ReportPage, box: BoxStatement) -> None:
    if box.explanation:
        page.text(box.explanation, PROSE)
    page.figures(
        [
            (_("Computed by the rules"), page.net(box.computed)),
            (_("Paid at the table"), page.net(box.paid)),
            (_("Ruled by the manager"), page.net(box.ruled)),
        ]
    )


def _small_print(page: ReportPage) -> None:
    heading = page.heading
    text = _(
        "This copy leaves out the other boxes and the house’s internal notes. Amounts are in "
        "{currency}, and + is won by you. Time zone: {zone}. Rule set: {rules}. Author: {author}."
    )
    page.top -= 4
    page.note(
        text.format(
            currency=heading.currency.code,
            zone=heading.time_zone,
            rules=heading.rule_sets,
            author=heading.author,
        )
    )
    if heading.verdict.sound:
        page.text(_("Integrity: {verdict}").format(verdict=heading.verdict.headline), SMALL_STRONG)
        # The headline of a record that may lack a journal points to the lines on that.
        if not heading.verdict.is_whole:
            page.lines(heading.verdict.lines, SMALL, padding=0.6)


def _rulings(page: ReportPage, dispute: DisputeStatement) -> None:
    page.section(_("Ruling"))
    for ruling in dispute.rulings:
        page.need(40)
        page.text(ruling.decision, Style(8.5, bold=True), shaded=True)
        page.facts(ruling.facts)
    if not dispute.rulings:
        page.text(_("The dispute is open: no ruling has been made."), PROSE, shaded=True)
    if appeal := dispute.house.appeal:
        text = _("The manager’s ruling is final in the house. You may appeal to: {where}")
        page.text(text.format(where=appeal), PROSE)
    else:
        page.note(_("The manager’s ruling is final in the house. A regulator may hear an appeal."))
