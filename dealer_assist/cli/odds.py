"""`odds`: what a rule set is worth."""

import json
from pathlib import Path

import click

from dealer_assist.analysis.odds import bonus_return, full_odds, jackpot_odds, quick_odds
from dealer_assist.analysis.odds.figures import ALL_DEALS, FIGURE_LABELS, FullOdds, Return
from dealer_assist.cli.options import progress_bar, rules_option
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Wager
from dealer_assist.rule_files import read_rules
from dealer_assist.services.odds import jackpot_remark
from dealer_assist.text import _


@click.command("odds")
@rules_option
@click.option(
    "--ante",
    "typed_ante",
    metavar="AMOUNT",
    help="The Ante at which the maximum payout applies. Default: the table's minimum.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def odds_command(rules_path: Path | None, typed_ante: str | None, as_json: bool) -> None:
    """Work out the house edge of a rule set.

    The first run for a rule set takes a while; its result is kept in your cache folder.
    """
    rules = read_rules(rules_path, lambda note: click.echo(f"Warning: {note}", err=True))
    ante = rules.min_ante if typed_ante is None else rules.currency.parse(typed_ante)
    if ante <= 0:
        raise Refusal("bad_stake", "--ante must be above zero.")
    if breach := rules.limits_breach({Wager.ANTE: ante}):
        click.echo(f"Warning: {breach}", err=True)
    with progress_bar("Working out best play") as progress:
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
    text = rules.currency.text
    stakes = f"an Ante of {text(ante)} and a bonus stake of {text(rules.min_bonus)}"
    total = f"{quick.no_exchange.total:+,}"
    lines = [
        f"{rules.name}: one box, at {stakes} {rules.currency.code}",
        "",
        *_table(figures, full),
        f"With no exchange, the player's total over all {ALL_DEALS:,} deals is {total} Antes.",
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
    lines = [f"{'':28}{'House edge':>14}{'Variance':>14}"]
    for name, figure in figures.items():
        error = full.best_play_error if name == "best_play" else 0
        method = f"sampled, ±{error:.6f} at 95%" if error else "exact"
        lines.append(
            f"{FIGURE_LABELS[name]:28}{figure.edge:13.6f}%{figure.variance:14.4f}  {method}"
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
    return remark.format(antes=f"{full.shortfall:.2f}")


def _remarks(rules: Rules, figures: dict[str, Return], full: FullOdds) -> list[str]:
    remarks = [_exchanges_remark(rules, full), *filter(None, [jackpot_remark(rules)])]
    for name, wager in (("best_play", "main game"), ("bonus", "bonus")):
        if figures[name].edge < 0:
            remarks.append(f"Warning: the player would be ahead on the {wager}.")
    return remarks
