"""`server`: setting up a floor's PostgreSQL database and its logins."""

import os
import sys
from dataclasses import replace

import click

from dealer_assist.cli.terminal import echo_lines
from dealer_assist.floor.server.address import ServerAddress, server_address
from dealer_assist.services.typed_text import required
from dealer_assist.text import N_, _


def _owner(typed: str) -> ServerAddress:
    address = server_address(typed)
    if address.password or "PGPASSWORD" in os.environ or not sys.stdin.isatty():
        return address
    return replace(address, password=click.prompt(_("Password"), hide_input=True, err=True))


_address_argument = click.argument("address", metavar="ADDRESS")


@click.group(
    "server",
    help=N_(
        "Set up a floor server, and give terminals their logins.\n\n"
        "ADDRESS is postgresql://OWNER@HOST/DATABASE. The owner's password is asked for, or "
        "taken from PGPASSWORD."
    ),
)
def server_command() -> None:
    pass


@server_command.command(
    "set-up", help=N_("Make the floor's database. Running it again loses nothing.")
)
@_address_argument
def _set_up(address: str) -> None:
    from dealer_assist.floor.server.logins import set_up_server

    set_up_server(owner := _owner(address))
    echo_lines(_("{server} is ready. Add a login for each terminal.").format(server=owner))


@server_command.command(
    "add", help=N_("Give the terminal NAME a login, and print the address to enter there.")
)
@_address_argument
@click.argument("name")
@click.option("--desk", is_flag=True, help=N_("The login is for a desk that rules."))
def _add(address: str, name: str, desk: bool) -> None:
    from dealer_assist.floor.server.logins import add_login

    name = required(name, _("Enter the terminal's name."))
    added = add_login(_owner(address), name, is_desk=desk)
    advice = _("Enter this address at {terminal}. It holds a password, and is not shown again.")
    click.echo(advice.format(terminal=name), err=True)
    click.echo(added.with_secrets())


@server_command.command(
    "remove", help=N_("Take away the login of the terminal NAME. Its records stay.")
)
@_address_argument
@click.argument("name")
def _remove(address: str, name: str) -> None:
    from dealer_assist.floor.server.logins import remove_login

    name = required(name, _("Enter the terminal's name."))
    remove_login(_owner(address), name)
    echo_lines(_("Removed the login of {terminal}. Its records stay.").format(terminal=name))


@server_command.command("list", help=N_("List the terminals that have a login."))
@_address_argument
def _list(address: str) -> None:
    from dealer_assist.floor.server.logins import terminal_logins

    logins = terminal_logins(_owner(address))
    lines = [f"{one.login:<16}{one.terminal}" for one in logins]
    echo_lines(*lines or [_("No terminal has a login yet.")])
