"""`verify` and `checkpoint`. Both only read."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from dealer_assist.cli.options import data_option, progress_bar
from dealer_assist.cli.terminal import echo_headline, echo_lines
from dealer_assist.data_folder import own_journals
from dealer_assist.floor.findings import verify_notes
from dealer_assist.integrity import wording
from dealer_assist.integrity.checkpoint import checkpoint_text, read_checkpoint_file
from dealer_assist.integrity.evidence.wording import hand_json, hand_lines, ruling_json
from dealer_assist.integrity.result import MOST_FINDINGS, JournalResult, Result
from dealer_assist.integrity.scope import WholeFolder
from dealer_assist.integrity.verify import verify
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.queries.records import no_records
from dealer_assist.text import N_, _

_FILE = click.Path(path_type=Path)


@click.command(
    "verify",
    short_help=N_("Check the chain, seals and settlements."),
    help=N_(
        "Check every journal in the data folder: chain, seals, settlements and search tables.\n\n"
        "With PDF, check only that report: its signature, and any hand attached to it. That "
        "needs no data folder.\n\n"
        "Writes nothing. Exit status 1 means that a fault was found."
    ),
)
@click.argument("pdf", type=_FILE, required=False)
@data_option
@click.option(
    "--checkpoint", type=_FILE, metavar="FILE", help=N_("A checkpoint, or a shift report.")
)
@click.option("--json", "as_json", is_flag=True, help=N_("Print one JSON object."))
def verify_command(pdf: Path | None, folder: Path, checkpoint: Path | None, as_json: bool) -> None:
    if pdf and checkpoint:
        raise click.UsageError(_("A checkpoint is checked against a data folder, not a PDF."))
    answer, lines = _verify_pdf(pdf) if pdf else _verify_folder(folder, checkpoint)
    if as_json:
        click.echo(json.dumps(answer))
    else:
        echo_headline(answer["headline"], "green" if answer["ok"] else "red")
        echo_lines("", *lines)
    if not answer["ok"]:
        raise click.exceptions.Exit(1)


def _verify_pdf(path: Path) -> tuple[dict[str, Any], Iterable[str]]:
    # Certificates are slow to load, and most checks read no PDF.
    from dealer_assist.integrity.given_report import check_report

    headline, result, signature = check_report(path)
    hand, signer, lines = result.hand, None, [str(finding) for finding in result.findings]
    if hand:
        lines += hand_lines(hand)
    if signature and signature.fingerprint:
        fingerprint, holder, fault = signature
        signer = {"fingerprint": fingerprint, "holder": holder, "intact": not fault}
        lines += [""] if lines else []
        lines.append(_("Signer    {key} ({holder})").format(key=fingerprint, holder=holder))
    if signer and result.ok:
        lines.append(_("The pages are as they were signed."))
        lines.append(
            _("Compare the signer with the one in Settings on the machine that printed it.")
        )
    answer = {
        **_answer(headline, result),
        "hand": hand_json(hand) if hand else None,
        "rulings": [ruling_json(hand, ruling) for ruling in hand.rulings] if hand else [],
        "signer": signer,
        "notes": list(result.notes),
    }
    return answer, [*lines, *(_("Note: {note}").format(note=note) for note in result.notes)]


def _verify_folder(folder: Path, checkpoint: Path | None) -> tuple[dict[str, Any], Iterable[str]]:
    text = read_checkpoint_file(checkpoint) if checkpoint else None
    with progress_bar(_("Verifying")) as progress:
        result = verify(WholeFolder(folder, text, only_reader=True), progress)
    has_floor = len(result.journals) > len(own_journals(folder))
    notes = [*result.notes, *result.closed.notes, *(verify_notes(folder) if has_floor else ())]
    journals = [_journal_json(journal) for journal in result.journals]
    answer = {**_answer(wording.headline(result), result), "journals": journals, "notes": notes}
    return answer, [
        *_folder_lines(result),
        *(_("Note: {note}").format(note=note) for note in notes),
    ]


def _answer(headline: str, result: Result) -> dict[str, Any]:
    listed = [finding._asdict() for finding in result.findings]
    return {"ok": result.ok, "headline": headline, "faults": result.faults, "findings": listed}


def _journal_json(result: JournalResult) -> dict[str, Any]:
    identity = result.identity
    return {
        "file": result.file,
        "id": identity and identity.journal,
        "name": result.name,
        "training": identity and identity.training,
        "key_fingerprint": identity and key_fingerprint(identity.public_key),
        "entries": result.entries,
        "rounds": result.rounds,
        "sealed_seq": result.sealed_seq,
        "witnessed_seq": result.witness.seq if result.witness else None,
    }


def _folder_lines(result: Result) -> Iterator[str]:
    if not result.ok:
        yield from (f"- {sentence}" for sentence in wording.quoted(result, MOST_FINDINGS))
        yield ""
    for journal in result.journals:
        if journal.identity is None:
            yield wording.summary(journal)
            continue
        title = _("{name} ({file}, training)") if journal.identity.training else "{name} ({file})"
        yield title.format(name=journal.title, file=journal.file)
        yield f"  {wording.work_done(journal)}."
        yield f"  {wording.reach(journal)}"
    yield from wording.closed_lines(result)


@click.command(
    "checkpoint",
    short_help=N_("Print the signed head, to be kept elsewhere."),
    help=N_(
        "Print the signed head of each journal that this machine writes.\n\n"
        "Keep it where the casino's staff cannot change it. `verify --checkpoint FILE` then "
        "shows whether the record up to this moment was cut short, rebuilt or swapped."
    ),
)
@data_option
def checkpoint_command(folder: Path) -> None:
    texts = []
    for path in own_journals(folder):
        with Journal.read(path, only_reader=True) as journal:
            texts.append(checkpoint_text(journal))
    if not texts:
        raise no_records(folder)
    click.echo("\n\n".join(texts))
