"""The commands that open a window. Qt is imported only once one of them runs."""

from pathlib import Path
from typing import Literal

import click

from dealer_assist.cli.language import given_language
from dealer_assist.cli.options import data_option
from dealer_assist.text import N_
from dealer_assist.ui.system_check import check_qt

_training_option = click.option(
    "--training",
    is_flag=True,
    help=N_("Practise, with no PINs. Beside live records, training is kept in DIR/training."),
)


@click.command("table", help=N_("Open the dealer's window."))
@data_option
@_training_option
def table_command(folder: Path, training: bool) -> None:
    _open(folder, "table", training)


@click.command("desk", help=N_("Open the manager's window."))
@data_option
@_training_option
def desk_command(folder: Path, training: bool) -> None:
    _open(folder, "desk", training)


@click.command(
    "practice", help=N_("Open the drills for a trainee dealer. Nothing is recorded as play.")
)
@data_option
def practice_command(folder: Path) -> None:
    _open(folder, "practice", training=False)


def open_default_window(folder: Path) -> None:
    _open(folder, None, training=False)


def _open(
    folder: Path, window: Literal["table", "desk", "practice"] | None, training: bool
) -> None:
    check_qt()
    # These import Qt, which the other commands must not need.
    from dealer_assist.ui.app import App
    from dealer_assist.ui.start import start

    App(folder, given_language()).run(lambda app: start(app, folder, window, training))
