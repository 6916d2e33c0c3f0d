"""Options and terminal manners that several commands share."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any

import click

from dealer_assist.cli.terminal import raw
from dealer_assist.data_folder import default_data_folder
from dealer_assist.floor.server.address import is_like_address
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Person
from dealer_assist.progress import Progress, no_progress
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import N_, _


def chosen_folder(data: Path | None) -> Path:
    folder = (data or default_data_folder()).expanduser()
    if is_like_address(str(folder)):
        raise Refusal("not_a_folder", _("--data names a folder, and not a server."))
    if folder.exists() and not folder.is_dir():
        text = _("{folder} is a file. --data names the folder that holds it.")
        raise Refusal("not_a_folder", text.format(folder=folder))
    return folder


data_option = click.option(
    "--data",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    callback=lambda ctx, option, data: chosen_folder(data or ctx.find_root().obj),
    help=N_("The data folder. Default: DEALER_ASSIST_DATA, else your user data folder."),
)
rules_option = click.option(
    "--rules",
    "rules_path",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=N_("A TOML rule file, naming what differs from the house sheet."),
)
user_option = click.option(
    "--user",
    envvar="DEALER_ASSIST_USER",
    metavar="NAME",
    help=N_("Who is signing in. The PIN is asked for, or taken from DEALER_ASSIST_PIN."),
)


class _Day(click.ParamType[date]):
    name = "day"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            day = date.fromisoformat(str(value))
        except ValueError:
            self.fail(
                _("{value!r} is not a day. Write it as YYYY-MM-DD.").format(value=value), param, ctx
            )
        if not 1970 < day.year < 3000:
            self.fail(
                _("{value!r} is outside the years that can be recorded.").format(value=value),
                param,
                ctx,
            )
        return day


DAY = _Day()


def sign_in(station: Station, user: str | None, permission: Permission) -> Person:
    """Sign in for one command, asking at the terminal for whatever was not given."""
    if station.training:
        if user is None:
            return station.sign_in_to_training(permission)
        return station.act_as(Credentials(user), permission)
    pin = os.environ.get("DEALER_ASSIST_PIN")
    if (user is None or pin is None) and not sys.stdin.isatty():
        raise Refusal(
            "not_signed_in",
            _(
                "This journal is live, so someone must sign in: give --user NAME, and the PIN at "
                "the prompt or in DEALER_ASSIST_PIN."
            ),
        )
    name = user or click.prompt(_("Name"), err=True)
    pin = pin or click.prompt(_("PIN"), hide_input=True, err=True)
    return station.act_as(Credentials(name, pin), permission)


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """A bar on standard error, if a person is watching it."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    # Rich is slow to import, and a script has no use for it.
    from rich.console import Console
    from rich.progress import Progress as Bar

    console = Console(file=raw(sys.stderr))
    with Bar(console=console, transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)
