"""Keeping proof that the records were sound: a note of each full check, and checkpoints."""

from pathlib import Path

from dealer_assist.files import write_whole
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.checkpoint import checkpoint_text
from dealer_assist.integrity.result import Result
from dealer_assist.journal.events.house import Person
from dealer_assist.queries.records import Records
from dealer_assist.services.output_path import check_output
from dealer_assist.services.permissions import Permission, may
from dealer_assist.services.station import Station
from dealer_assist.text import _


def record_check(station: Station, result: Result, by: Person | None) -> None:
    """A check by someone who may only read leaves no entry."""
    if result.checked and by and may(by, Permission.RECORD):
        try:
            station.record(*result.checked, by=by)
        except Refusal as refusal:
            raise Refusal(
                refusal.code, _("The check was not recorded. {reason}").format(reason=refusal)
            ) from refusal


def save_checkpoints(folder: Path, path: Path) -> None:
    check_output(path, folder)
    with Records(folder) as records:
        texts = [f"{journal.name}\n{checkpoint_text(journal)}\n" for journal in records.journals]
    write_whole(path, "\n".join(texts).encode())
