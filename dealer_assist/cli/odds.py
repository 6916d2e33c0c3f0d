"""`odds`: what a rule set is worth."""

import json
from pathlib import Path

import click

from dealer_assist.analysis.odds import bonus_return, full_odds, jackpot_odds, quick_odds
from dealer_assist.analysis.odds.figures import ALL_DEALS, FIGURE_LABELS, FullOdds, Return
from dealer_assist.cli.options import progress_bar, rules_option
from dealer_assist.cli.terminal import echo_warnings
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Wager
from dealer_assist.rule_files import read_rules, rules_name
from dealer_assist.services.odds import jackpot_remark
from dealer_assist.text import N_, _, ngettext, pgettext
from dealer_assist.text.amounts import count_text, number_text


@click.command(
    "odds",
    help=N_(
        "Work out the house edge of a rule set.\n\n"
        "The first run for a rule set takes a while; its result is kept in your cache folder."
    ),
)
@rules_option
@click.option(
    "--ante",
    "typed_ante",
    metavar="AMOUNT",
    help=N_("The Ante at which the maximum payout applies. Default: the table's minimum."),
)
@click.option("--json", "as_json", is_flag=True, help=N_("Print one JSON object."))
def odds_command(rules_path: Path | None, typed_ante: str | None, as_json: bool) -> None:
    rules = read_rules(rules_path, echo_warnings)
    ante = rules.min_ante if typed_ante is None else rules.currency.parse(typed_ante)
    if ante <= 0:
        raise Refusal("bad_stake", _("--ante must be above zero."))
    if breach := rules.limits_breach({Wager.ANTE: ante}):
        echo_warnings(breach)
    with progress_bar(_("Working out best play")) as progress:
        quick, full = quick_odds(rules, ante), full_odds(rules, ante, progress)
    figures = {
        "blind": quick.blind,
        "no_exchange": quick.no_exchange,
        "one_card": full.one_card,
        "best_play": full.best_play,
        "bonus": bonus_return(rules),
    }
    if as_json:
        click.echo(_json(rules, ante, figures, full))
        return
    money, total = rules.currency.text, quick.no_exchange.total
    title = _("{rules}: one box, at an Ante of {ante} and a bonus stake of {bonus} {currency}")
    in_all = ngettext(
        "With no exchange, the player's total over all {deals} deal is {total} Antes.",
        "With no exchange, the player's total over all {deals} deals is {total} Antes.",
        ALL_DEALS,
    )
    lines = [
        title.format(
            rules=rules_name(rules.name),
            ante=money(ante),
            bonus=money(rules.min_bonus),
            currency=rules.currency.code,
        ),
        "",
        *_table(figures, full),
        in_all.format(deals=count_text(ALL_DEALS), total=number_text(total, 0, signed=True)),
        *_remarks(rules, figures, full),
    ]
    click.echo("\n".join(lines))


def _json(rules: Rules, ante: int, figures: dict[str, Return], full: FullOdds) -> str:
    return json.dumps(
        {name: round(figure.edge, 9) for name, figure in figures.items()}
        | {
            "best_play_error": round(full.best_play_error, 9),
            "variance": {name: round(figure.variance, 6) for name, figure in figures.items()},
            "ante": rules.currency.plain(ante),
            "bonus_stake": rules.currency.plain(rules.min_bonus),
        }
        | _jackpot_json(rules)
    )


def _jackpot_json(rules: Rules) -> dict[str, object]:
    if not rules.jackpot:
        return {}
    odds, plain = jackpot_odds(rules.jackpot), rules.currency.plain
    meter = odds.break_even_meter
    figures = {
        "stake": plain(rules.jackpot.stake),
        "fixed_return": round(odds.fixed_return, 9),
        "break_even_meter": None if meter is None else plain(meter),
    }
    return {"jackpot": figures}


def _table(figures: dict[str, Return], full: FullOdds) -> list[str]:
    rows = [("", _("House edge"), _("Variance"), "")]
    for name, figure in figures.items():
        method = pgettext("a figure", "exact")
        if name == "best_play" and full.best_play_error:
            method = _("sampled, ±{error} at 95%").format(
                error=number_text(full.best_play_error, 6)
            )
        edge = _("{number}%").format(number=number_text(figure.edge, 6))
        rows.append((_(FIGURE_LABELS[name]), edge, number_text(figure.variance, 4), method))
    names = max(28, *(len(row[0]) + 1 for row in rows))
    wide = max(14, *(len(cell) + 2 for row in rows for cell in row[1:3]))
    lines = (
        f"{name:{names}}{edge:>{wide}}{variance:>{wide}}  {method}".rstrip()
        for name, edge, variance, method in rows
    )
    return [*lines, ""]


def _exchanges_remark(rules: Rules, full: FullOdds) -> str:
    if not rules.exchange_counts:
        return _("These rules have no exchange, so best play never takes one.")
    is_unlimited = len(rules.exchange_counts) == HAND_SIZE and rules.forces_bet(HAND_SIZE)
    if full.shortfall is None or not is_unlimited:
        remark = _("Best play takes only the exchanges that these rules allow: {counts}.")
        return remark.format(counts=", ".join(map(str, rules.exchange_counts)))
    if full.shortfall <= 0:
        return _("Exchanging two to four cards may pay at these fees, and best play includes it.")
    remark = _("Exchanging two to four cards never pays: it falls short by {antes} Antes or more.")
    return remark.format(antes=number_text(full.shortfall, 2))


def _remarks(rules: Rules, figures: dict[str, Return], full: FullOdds) -> list[str]:
    remarks = [_exchanges_remark(rules, full), *filter(None, [jackpot_remark(rules)])]
    if figures["best_play"].edge < 0:
        remarks.append(_("Warning: the player would be ahead on the main game."))
    if figures["bonus"].edge < 0:
        remarks.append(_("Warning: the player would be ahead on the bonus."))
    return remarks
