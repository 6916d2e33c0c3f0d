"""`backup`, `restore` and `collect`."""

from pathlib import Path

import click

from dealer_assist.cli.options import data_option, progress_bar, sign_in, user_option
from dealer_assist.cli.terminal import echo_lines
from dealer_assist.data_folder import own_journals
from dealer_assist.floor.backup import back_up
from dealer_assist.floor.findings import floor_findings
from dealer_assist.floor.manifest import terminal_title
from dealer_assist.floor.restore import restore
from dealer_assist.floor.server.address import Place, is_like_address, place_named
from dealer_assist.floor.sources import find_source
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.faults import InUse
from dealer_assist.queries.records import Records
from dealer_assist.queries.ruling_faults import unreviewed_in
from dealer_assist.services.floor.joining import begin_desk, read_floor
from dealer_assist.services.floor.tables import accept_waiting, collect_from
from dealer_assist.services.opening import open_desk_station
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.text import N_, _

_PATH = click.Path(path_type=Path)


@click.command(
    "backup",
    help=N_(
        "Make a checked copy of the records, even during play.\n\n"
        "Each backup is a new folder inside DEST. If the records are damaged they are still "
        "copied, and the exit status is 1."
    ),
)
@click.argument("destination", metavar="DEST", type=_PATH)
@data_option
def backup_command(destination: Path, folder: Path) -> None:
    if is_like_address(str(destination)):
        raise Refusal("not_a_folder", _("A backup goes to a folder, and not to a server."))
    with progress_bar(_("Backing up")) as progress:
        path, manifest = back_up(folder, destination.expanduser(), progress)
    echo_lines(
        _("Backed up {terminal} to {path}.").format(
            terminal=terminal_title(manifest.terminal), path=path
        )
    )
    if manifest.faults:
        echo_lines(_("The records are damaged, and so is the copy:"), *manifest.faults)
        click.get_current_context().exit(1)
    if unreviewed := unreviewed_in(path):
        caution = _("The copy is sound, but it will not verify until a manager has reviewed this:")
        echo_lines(caution, *unreviewed)
    else:
        click.echo(_("The copy verifies."))


@click.command(
    "restore",
    help=N_(
        "Put a terminal's records back, into an empty folder.\n\n"
        "SOURCE is the path that was given to `backup`, one backup inside it, a share folder, "
        "or a server's postgresql:// address."
    ),
)
@click.argument("source")
@data_option
@click.option("--table", metavar="NAME", help=N_("Which table, if SOURCE holds several."))
def restore_command(source: str, folder: Path, table: str | None) -> None:
    with progress_bar(_("Restoring")) as progress:
        restored = restore(place_named(source), folder, table, progress)
    echo_lines(*restored.summary)
    if not restored.sound:
        click.get_current_context().exit(2 if restored.needs_update else 1)


@click.command(
    "collect",
    help=N_(
        "Bring tables' records to the desk.\n\n"
        "SOURCE is a share folder or USB stick, a server's postgresql:// address, a backup, "
        "or a table's data folder. Collecting twice changes nothing. A training desk needs no "
        "PIN, and accepts new tables by itself."
    ),
)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@data_option
@click.option(
    "--accept", is_flag=True, help=N_("As a manager, accept new tables and pin their keys.")
)
@user_option
def collect_command(sources: tuple[str, ...], folder: Path, accept: bool, user: str | None) -> None:
    paths = [place_named(source, folder) for source in sources]
    # A mistyped path is refused before a desk is made, or a PIN is asked for.
    for path in paths:
        find_source(path)
    if not own_journals(folder):
        _begin_desk(folder, paths[0], accept)
    with _open_desk(folder) as station:
        accept = accept or station.training
        who = None if station.training else user
        sign_in(station, who, Permission.MANAGE if accept else Permission.RECORD)
        with progress_bar(_("Collecting")) as progress:
            result = collect_from(station, paths, progress)
        accepted, refusals = accept_waiting(station) if accept else ([], [])
        if accepted:
            # Pictures and attachments are taken only from a terminal that is accepted.
            with progress_bar(_("Collecting")) as progress:
                result.problems += collect_from(station, paths, progress).problems
        with Records(folder) as records:
            findings = floor_findings(records, station.clock())
    echo_lines(
        *result.summary(),
        *(
            _("Accepted {table}, with key {key}.").format(table=table.name, key=table.fingerprint)
            for table in accepted
        ),
        *(_("Finding: {finding}").format(finding=finding.text) for finding in findings),
    )
    if problems := dict.fromkeys([*result.problems, *map(str, refusals)]):
        raise Refusal("not_collected", "\n".join(problems))


def _begin_desk(folder: Path, source: Place, accept: bool) -> None:
    offer = read_floor(source)
    if not offer.training and not accept:
        text = _(
            "These records are live, and {folder} holds no desk. A manager can begin one here "
            "with --accept --user NAME."
        )
        raise Refusal("no_desk", text.format(folder=folder))
    begin_desk(folder, offer)
    text = _("Began a live desk in {folder}, with the staff and rules of {terminal}.")
    if offer.training:
        text = _("Began a training desk in {folder}, with the staff and rules of {terminal}.")
    echo_lines(text.format(folder=folder, terminal=offer.signer))


def _open_desk(folder: Path) -> Station:
    try:
        return open_desk_station(folder)
    except InUse as error:
        text = _("The desk in {folder} is open elsewhere. Collect on its Floor page, or close it.")
        raise Refusal("in_use", text.format(folder=folder)) from error
