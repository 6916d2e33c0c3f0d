"""The dispute report, and the player's copy of it."""

from dealer_assist.statements.dispute import DisputeStatement
from dealer_assist_reports.document import title_block
from dealer_assist_reports.drawings import signature_lines
from dealer_assist_reports.hand import boxes, pictures, proof, rules_applied, timeline, warnings
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import PROSE, Style


def lay_out_dispute(page: ReportPage, dispute: DisputeStatement) -> None:
    """What ends the argument comes first, down to the signatures; the supporting record follows."""
    hand, box = dispute.hand, dispute.box
    title_block(page)
    page.section("Claim")
    page.facts(dispute.claim)
    page.section("The hand", keep=100)
    warnings(page, hand)
    boxes(page, hand, [box])
    if box.explanation:
        page.text(box.explanation, PROSE)
    page.figures(
        [
            ("Computed by the rules", page.net(box.computed)),
            ("Paid at the table", page.net(box.paid)),
            ("Ruled by the manager", page.net(box.ruled)),
        ]
    )
    own = {line.basis for line in box.lines}
    rules_applied(page, [basis for basis in hand.bases if basis in own], hand, [box])
    shown = [p for p in hand.pictures if p.reading.read.box in (None, box.number)]
    pictures(page, shown)
    _rulings(page, dispute)
    signature_lines(page, "Manager", "Player", "Witness")
    timeline(page, hand)
    if dispute.players_copy:
        page.note("This copy leaves out the other boxes and the house’s internal notes.")
    if dispute.internal:
        page.section("Internal: not on the player’s copy")
        page.facts(dispute.internal)
    if others := [other for other in hand.boxes if other is not box]:
        page.section("The other boxes", keep=60)
        boxes(page, hand, others, with_dealer=False)
        rules_applied(page, [basis for basis in hand.bases if basis not in own], hand, others)
    pictures(page, [picture for picture in hand.pictures if picture not in shown])
    proof(page, hand)


def _rulings(page: ReportPage, dispute: DisputeStatement) -> None:
    page.section("Ruling")
    for ruling in dispute.rulings:
        page.need(40)
        page.text(ruling.decision, Style(8.5, bold=True), shaded=True)
        page.facts(ruling.facts)
    if not dispute.rulings:
        page.text("The dispute is open: no ruling has been made.", PROSE, shaded=True)
    page.note("The manager’s ruling is final in the house. A regulator may hear an appeal.")
