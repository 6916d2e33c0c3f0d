"""Read hard generated scenes that training never sees, with each set of WEIGHTS."""

import math
from collections import Counter
from pathlib import Path

import click

from dealer_assist.camera.corners import CONFIDENT, Corner
from dealer_assist.camera.reader import CornerReader
from tools.camera import chance
from tools.camera.glyphs import Glyphs
from tools.camera.scenes import LEGIBLE, Label, SceneMaker

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_HARSHNESS = 2.5
_TABLE_CARD_WIDTHS = (70, 160)


def score(corners: list[Corner], labels: list[Label]) -> dict[str, int]:
    """Counts single corners. A confident one that matches no label at its place is misread."""
    confident = [corner for corner in corners if corner.confidence >= CONFIDENT]
    legible = [label for label in labels if label.visible > LEGIBLE]
    return {
        "indices": len(legible),
        "read": sum(any(_matches(corner, label) for corner in confident) for label in legible),
        "misread": sum(not any(_matches(one, label) for label in labels) for one in confident),
    }


def _matches(corner: Corner, label: Label) -> bool:
    middle = (label.rank_middle + label.suit_middle) / 2
    return corner.card == label.card and math.dist((corner.x, corner.y), middle) < corner.size


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("weights", nargs=-1, required=True, type=_FOLDER)
@click.option("--scenes", default=1000, type=click.IntRange(10), help="How many scenes.")
@click.option("--fonts", type=_FOLDER, default="/usr/share/fonts", help="Where the fonts are.")
def measure(weights: tuple[Path, ...], scenes: int, fonts: Path) -> None:
    chance.seed(0)
    maker = SceneMaker(Glyphs(fonts), _HARSHNESS)
    trials = [(folder, CornerReader(folder), Counter[str]()) for folder in weights]
    for _ in range(scenes):
        image, labels = maker.scene(_TABLE_CARD_WIDTHS)
        for _, reader, total in trials:
            total.update(score(reader.corners(image), labels))
    for folder, _, total in trials:
        click.echo(
            f"{folder}: {total['read']} of {total['indices']} indices read "
            f"({total['read'] / total['indices']:.1%}), {total['misread']} misread"
        )


if __name__ == "__main__":
    measure()
