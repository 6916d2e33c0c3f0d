"""How many cards are read in labelled photographs, and how many are misread.

A FOLDER holds pictures and labels.csv, with the columns `file` and `cards`. If it also has
boxes/NAME*.json, in Darknet's form, a card counts as read only at its labelled place, and anywhere
else as misread. A folder of such folders will do. The exit status is 1 if a target is missed.
"""

import csv
import json
import sys
import time
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median

import click
import cv2
import numpy as np

from dealer_assist.camera.corners import sight_cards
from dealer_assist.camera.images import open_image
from dealer_assist.camera.reader import WEIGHTS, CornerReader
from dealer_assist.game.cards import parse_cards

TARGETS = {"phone": 0.99, "fans": 0.94}
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
# About what a 1080p camera gives of a whole table.
TABLE_INDEX = 15


def photographs(folder):
    with (folder / "labels.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        stem = Path(row["file"]).stem
        boxed = [
            path for path in folder.glob(f"boxes/{stem}*") if not path.name[len(stem)].isalnum()
        ]
        boxes = json.loads(boxed[0].read_text(encoding="utf-8")) if boxed else None
        yield open_image(folder / row["file"]), set(parse_cards(row["cards"])), boxes


def is_in_place(seen, boxes, image):
    height, width = image.shape[:2]
    places = [box["relative_coordinates"] for box in boxes if seen.card in parse_cards(box["name"])]
    return any(
        abs(corner.x / width - place["center_x"]) <= place["width"] / 2
        and abs(corner.y / height - place["center_y"]) <= place["height"] / 2
        for corner in seen.corners
        for place in places
    )


def score(reader, image, cards, boxes):
    start = time.process_time()
    seen = sight_cards(reader.corners(image)).seen
    seconds = time.process_time() - start
    read = sum(one.card in cards and (not boxes or is_in_place(one, boxes, image)) for one in seen)
    return {
        "pictures": 1,
        "cards": len(cards),
        "read": read,
        "misread": len(seen) - read,
        "cpu_s": seconds,
    }


def spoilt(image, index_size, *, size=TABLE_INDEX, light=200, lamp=(1, 1, 1)):
    """As a webcam would give it: with indices of that size, cards that bright, grain and JPEG."""
    scale = size / index_size
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    paper = np.percentile(small, 98, axis=(0, 1))
    lit = small * (light / paper) * lamp + np.random.default_rng(1).normal(0, 2, small.shape)
    jpeg = cv2.imencode(".jpg", lit.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 85])
    return cv2.imdecode(jpeg[1], cv2.IMREAD_COLOR)


SPOILINGS = {
    **{f"index {size} px": partial(spoilt, size=size) for size in (15, 12, 10, 8, 7, 6)},
    **{f"light {light}": partial(spoilt, light=light) for light in (80, 50, 30)},
    **{f"red lamp {left}": partial(spoilt, lamp=(left, left, 1)) for left in (0.7, 0.5, 0.3)},
    **{f"blue lamp {left}": partial(spoilt, lamp=(1, left, left)) for left in (0.5, 0.3)},
}


@click.command(help=__doc__)
@click.argument("folders", metavar="FOLDER...", nargs=-1, required=True, type=FOLDER)
@click.option("--weights", type=FOLDER, default=WEIGHTS, help="Other weights than the program's.")
@click.option(
    "--limits", is_flag=True, help="Also read them smaller, darker and under coloured lamps."
)
@click.option("--json", "as_json", is_flag=True)
def main(folders, weights, limits, as_json):
    reader, results = CornerReader(weights), {}
    sets = [labels.parent for folder in folders for labels in sorted(folder.rglob("labels.csv"))]
    if not sets:
        raise click.UsageError("No labels.csv is there.")
    for folder in sets:
        for image, *labels in photographs(folder):
            results.setdefault(folder.name, Counter()).update(score(reader, image, *labels))
            seen = sight_cards(reader.corners(image)).seen if limits else ()
            for name, spoil in SPOILINGS.items() if seen else ():
                worse = spoil(image, median(one.corners[0].size for one in seen))
                results.setdefault(name, Counter()).update(score(reader, worse, *labels))
    if as_json:
        print(json.dumps(results))
    for name, result in () if as_json else results.items():
        target = f", target {TARGETS[name]:.0%}" if name in TARGETS else ""
        print(
            f"{name}: {result['read']} of {result['cards']} read "
            f"({result['read'] / result['cards']:.1%}{target}), {result['misread']} misread, "
            f"{1000 * result['cpu_s'] / result['pictures']:.0f} ms a picture"
        )
    plain = {folder.name: results[folder.name] for folder in sets}
    sys.exit(
        any(r["misread"] or r["read"] < TARGETS.get(n, 0) * r["cards"] for n, r in plain.items())
    )


if __name__ == "__main__":
    main()
