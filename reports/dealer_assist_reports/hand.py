"""The report on one round, and the parts of it that the dispute report shares."""

from collections.abc import Iterable, Iterator, Sequence

from dealer_assist.game.basis import Basis
from dealer_assist.integrity.evidence.format import EVIDENCE_NAME
from dealer_assist.integrity.evidence.making import with_signer
from dealer_assist.statements.hand import BoxStatement, HandStatement, TimedLine
from dealer_assist.statements.readings import HandPicture, hand_label
from dealer_assist.text import _, pgettext
from dealer_assist_reports.document import attach, closing, title_block
from dealer_assist_reports.drawings import hand_picture, photograph
from dealer_assist_reports.grid import (
    GridColumn,
    GridRow,
    Picture,
    Text,
    text_columns,
    untitled,
)
from dealer_assist_reports.page import ReportPage
from dealer_assist_reports.text import BODY, NOTE, SMALL, SMALL_STRONG, STRONG, Style, unbroken

_PROOF_HEIGHT = 85
_PICTURES_ACROSS, _PICTURE_HEIGHT = 4, 100
_SMALL_PICTURE_HEIGHT = 60


def lay_out_round(page: ReportPage, hand: HandStatement) -> None:
    page.on_one_page(lambda each: _round(each, hand))


def _round(page: ReportPage, hand: HandStatement) -> None:
    title_block(page)
    warnings(page, hand)
    boxes(page, hand, hand.boxes)
    rules_applied(page, hand.bases, hand, hand.boxes)
    pictures(page, hand.pictures)
    timeline(page, hand)
    closing(page)
    proof(page, hand)


def warnings(page: ReportPage, hand: HandStatement) -> None:
    if hand.warnings:
        page.text(" ".join(hand.warnings), STRONG, shaded=True)
        page.top -= 3


def boxes(
    page: ReportPage, hand: HandStatement, shown: Sequence[BoxStatement], with_dealer: bool = True
) -> None:
    if with_dealer:
        about = [
            Text(hand.dealer_hand, STRONG),
            Text(", ".join(filter(None, (hand.dealt_by, hand.setting))) + ".", SMALL),
            Text(_("The up card is on the right.") if hand.dealer_cards else "", NOTE),
        ]
        row = GridRow(
            [Text(_("Dealer"), STRONG), hand_picture(page, hand.dealer_cards), about], rule=0.75
        )
        page.table(untitled(76, 113, 348), [row], padding=3)
    rows = (row for box in shown for row in _box_rows(page, box, hand.bases))
    columns = [
        *text_columns((_("Box"), 76), (_("Cards"), 113), (_("Result"), 104), (_("Wager"), 32)),
        GridColumn(pgettext("amount", "Stake"), 36, figures=True),
        GridColumn(_("Odds"), 27, figures=True),
        GridColumn(pgettext("won or lost", "Amount"), 42, figures=True),
        GridColumn(_("Rule"), 23, figures=True),
        GridColumn(_("Net"), 42),
        GridColumn("", 42, figures=True),
    ]
    page.table(columns, rows, SMALL, padding=2.25)
    if not shown:
        page.text(_("No stakes were recorded."))


def _box_rows(page: ReportPage, box: BoxStatement, bases: list[Basis]) -> Iterator[GridRow]:
    lines, name = box.lines, [Text(box.player, SMALL)] if box.player else []
    nets = [page.net(amount) for amount in (box.computed, box.paid, box.ruled)]
    yield GridRow(
        [
            [Text(hand_label(box.number), STRONG), *name, Text(box.play, NOTE)],
            hand_picture(page, box.cards),
            [Text(box.outcome, STRONG), Text(box.verdict, SMALL)],
            _line_for_line(line.wager.label for line in lines),
            "\n".join(page.money(line.stake) for line in lines),
            "\n".join(f"{line.odds}:1" if line.odds else "" for line in lines),
            "\n".join(page.net(line.amount) for line in lines),
            Text("\n".join(_cite(line.basis, bases) for line in lines), NOTE),
            Text(_line_for_line([_("Computed"), _("Paid"), _("Ruled")]), NOTE),
            Text("\n".join(nets), SMALL_STRONG),
        ]
    )
    if box.remarks:
        yield GridRow([" ".join(box.remarks)], shaded=True, rule=0)


def _line_for_line(labels: Iterable[str]) -> str:
    """A label that took two lines would put the next one beside the wrong amount."""
    return "\n".join(map(unbroken, labels))


def _cite(basis: Basis | None, bases: list[Basis]) -> str:
    if basis is None:
        return ""
    # Translators: R stands for rule.
    return "*" * basis.is_assumption + _("R{number}").format(number=bases.index(basis) + 1)


def rules_applied(
    page: ReportPage, bases: Sequence[Basis], hand: HandStatement, shown: Sequence[BoxStatement]
) -> None:
    rows = [
        GridRow([Text(_cite(basis, hand.bases), NOTE), f"{basis.rule} {_source(basis)}"], rule=0)
        for basis in bases
    ]
    if rows:
        page.section(_("Rules applied"))
        draw, style, width = (page.halves, SMALL, 234) if rows[4:] else (page.table, BODY, 500)
        draw([GridColumn("", 22, figures=True), GridColumn("", width)], rows, style, 0.5)
    if assumed := dict.fromkeys(text for box in shown for text in box.assumptions):
        page.text(_("Also by house rule: {rules}.").format(rules="; ".join(assumed)), SMALL)


def _source(basis: Basis) -> str:
    return _("(House rule)") if basis.is_assumption else _("(House sheet)")


def pictures(page: ReportPage, shown: Sequence[HandPicture], *, small: bool = False) -> None:
    """Only a picture that matches the hash in its sealed entry is ever printed."""
    if not shown:
        return
    height = _SMALL_PICTURE_HEIGHT if small else _PICTURE_HEIGHT
    page.section(_("The camera's pictures"), keep=height + 40)
    columns, width = untitled(*[1] * _PICTURES_ACROSS), page.width / _PICTURES_ACROSS - 6
    for start in range(0, len(shown), _PICTURES_ACROSS):
        line = shown[start : start + _PICTURES_ACROSS]
        blanks = [""] * (_PICTURES_ACROSS - len(line))
        images = [_image(page, picture, width, height) for picture in line]
        captions = [[Text(p.title, SMALL_STRONG), Text(p.caption, SMALL)] for p in line]
        page.need(max(i.height if isinstance(i, Picture) else 20 for i in images) + 45)
        rows = GridRow([*images, *blanks], rule=0), GridRow([*captions, *blanks], rule=0)
        page.table(columns, rows, padding=1.5)


def _image(page: ReportPage, picture: HandPicture, width: float, height: float) -> Picture | Text:
    if picture.jpeg is None:
        return Text(picture.fate.text, SMALL_STRONG if picture.fate.is_fault else NOTE)
    image = photograph(page, picture.jpeg, width, height)
    return image or Text(_("The file is no picture."), NOTE)


def timeline(page: ReportPage, hand: HandStatement) -> None:
    """In smaller type if that keeps the hand on one page."""
    page.section(_("Timeline"))
    # In the hour that comes twice, a time ends in its offset.
    has_offsets = any(len(line.time) > len("00:00:00") for line in hand.timeline)
    time = 60 if has_offsets else 42
    if len(hand.timeline) <= 4:
        page.table(untitled(time, 523 - time), _timeline_rows(hand, BODY))
        return
    columns = untitled(time, 256 - time)
    height = page.halved(columns, _timeline_rows(hand, BODY), BODY, 1.5).height
    style, padding = (BODY, 1.5) if height + _PROOF_HEIGHT <= page.room else (SMALL, 0.6)
    page.halves(columns, _timeline_rows(hand, style), style, padding)


def _timeline_rows(hand: HandStatement, style: Style) -> Iterator[GridRow]:
    """Whoever made an entry is named only when it is not who made the one before."""
    who = hand.timeline[0].who if hand.timeline else ""
    for line in hand.timeline:
        by = " " + _("(Entered by {name}.)").format(name=line.who) if line.who != who else ""
        day, who = _("On {day}:").format(day=line.day), line.who
        dated = [Text(day, style._replace(bold=True))] if line.day else []
        yield GridRow([line.time, [*dated, _happening(line, by, style)]], shaded=line.irregular)


def _happening(line: TimedLine, by: str, style: Style) -> Text:
    if line.undone:
        return Text(_("[Undone]") + f" {line.text}{by}", style._replace(grey=0.35))
    return Text(line.text + by, style)


def proof(page: ReportPage, hand: HandStatement, keys: Sequence[str] = ()) -> None:
    """The words must hold on paper too, which has no attachment. `keys` are the desks'."""
    said = [
        _("Table’s key: {key}.").format(key=hand.key),
        *(_("Desk’s key: {key}.").format(key=key) for key in keys),
    ]
    if hand.evidence is not None:
        evidence = with_signer(hand.evidence, page.signer)
        description = _("The sealed entries of round {round}").format(round=hand.number)
        attach(page, EVIDENCE_NAME, evidence, description)
        said.append(
            _("Only the saved PDF holds the sealed entries: dealer-assist verify checks them.")
        )
    elif not hand.is_sealed:
        said.append(
            _(
                "This round is not sealed yet, so no evidence is attached. Print again "
                "after payment."
            )
        )
    page.text(" ".join(said), SMALL)
