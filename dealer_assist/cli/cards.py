"""`read-cards`."""

import json
from pathlib import Path

import click

from dealer_assist.camera.corners import Sighting, sight_cards
from dealer_assist.camera.extra import require_camera
from dealer_assist.cli.terminal import echo_lines
from dealer_assist.game.cards import cards_label
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import N_, _, ngettext


@click.command(
    "read-cards",
    help=N_(
        "Read the face-up cards in pictures, as the table would.\n\n"
        "Only cards that are read with confidence are listed, from left to right. A picture "
        "may have up to 64 megapixels. If one cannot be opened, the others are still read, "
        "and the exit status is 2."
    ),
)
@click.argument("pictures", metavar="PICTURE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help=N_("Print one JSON object for each picture."))
@click.pass_context
def read_cards_command(ctx: click.Context, pictures: tuple[str, ...], as_json: bool) -> None:
    require_camera()
    from dealer_assist.camera.images import open_image
    from dealer_assist.camera.reader import CornerReader

    reader, status = CornerReader(), 0
    for name in pictures:
        try:
            sighting = sight_cards(reader.corners(open_image(Path(name))))
        except Refusal as refusal:
            click.ClickException(refusal.message).show()
            status = 2
            continue
        if as_json:
            click.echo(json.dumps({"file": name, "cards": sighting.cards}))
        else:
            echo_lines(f"{name}: {_described(sighting)}")
    ctx.exit(status)


def _described(sighting: Sighting) -> str:
    read = cards_label(sighting.cards) or _("No card was read.")
    count = len({corner.card for corner in sighting.doubtful})
    doubt = ngettext("{count} card is in doubt.", "{count} cards are in doubt.", count)
    return f"{read}  {doubt.format(count=count)}" if count else read
