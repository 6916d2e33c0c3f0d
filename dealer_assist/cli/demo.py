"""The `demo` command."""

from pathlib import Path

import click

from dealer_assist.cli.options import data_option, progress_bar, rules_option
from dealer_assist.demo.week import make_demo
from dealer_assist.rule_files import read_rules
from dealer_assist.text import N_, _, ngettext
from dealer_assist.text.amounts import count_text


@click.command(
    "demo", help=N_("Fill an empty folder with made-up play, mistakes and disputes included.")
)
@click.option(
    "--rounds",
    type=click.IntRange(1, 1_000_000),
    default=1400,
    metavar="N",
    help=N_("How many rounds to deal. Default: 1,400, a week of evenings."),
)
@click.option(
    "--seed", type=int, default=1, metavar="S", help=N_("The same seed deals the same cards.")
)
@rules_option
@data_option
def demo_command(rounds: int, seed: int, rules_path: Path | None, folder: Path) -> None:
    rules = read_rules(rules_path, click.echo)
    with progress_bar(_("Dealing")) as progress:
        make_demo(folder, rounds, seed, progress, rules=rules)
    dealt = ngettext(
        "Dealt {count} training round into {folder}.",
        "Dealt {count} training rounds into {folder}.",
        rounds,
    )
    click.echo(dealt.format(count=count_text(rounds), folder=folder))
    click.echo(_('Explore them with: dealer-assist desk --data "{folder}"').format(folder=folder))
