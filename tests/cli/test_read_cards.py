import json
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from dealer_assist.camera.footage import Footage, Showing
from dealer_assist.camera.zones import Area
from dealer_assist.game.cards import parse_cards
from tests.support import run

HAND = ["As", "Td", "6c", "9h", "Qs"]


@pytest.fixture(scope="module")
def photo():
    showing = Showing(1, parse_cards(" ".join(HAND)))
    footage = Footage([[showing]], {1: Area(0, 0, 400, 300)}, (400, 300))
    return Image.fromarray(footage.frame(footage.still_at(0, 0))[..., ::-1])


def cards_in(path):
    result = run("read-cards", path, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["cards"]


def test_each_picture_gets_one_line(photo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    photo.save("стол №1 ♠.jpg")
    Image.new("RGB", (1, 1)).save("dot.png")
    lines = run("read-cards", "стол №1 ♠.jpg", "./dot.png", "--json").stdout.splitlines()
    assert list(map(json.loads, lines)) == [
        {"file": "стол №1 ♠.jpg", "cards": HAND},
        {"file": "./dot.png", "cards": []},
    ]
    assert run("read-cards", "стол №1 ♠.jpg", "dot.png").stdout.splitlines() == [
        "стол №1 ♠.jpg: A♠ 10♦ 6♣ 9♥ Q♠",
        "dot.png: No card was read.",
    ]


@pytest.mark.parametrize(
    "form",
    [
        "CMYK.jpg",
        "RGBA.png",
        "P.png",
        "P.gif",
        "RGB.webp",
        "RGB.avif",
        "RGB.bmp",
        "RGB.tif",
    ],
)
def test_formats_and_colour_modes_read_alike(photo, tmp_path, form):
    photo.convert(form.split(".")[0], palette=Image.Palette.ADAPTIVE).save(tmp_path / form)
    assert cards_in(tmp_path / form) == HAND


def test_16_bits_a_channel_read_alike(photo, tmp_path):
    cv2.imwrite(tmp_path / "deep.png", np.asarray(photo)[..., ::-1] * np.uint16(257))
    assert cards_in(tmp_path / "deep.png") == HAND


def test_grey_may_lose_a_red_card_but_reads_alike_in_every_form(photo, tmp_path):
    photo.convert("L").save(tmp_path / "grey.png")
    photo.convert("LA").save(tmp_path / "alpha.png")
    cv2.imwrite(tmp_path / "deep.png", np.asarray(photo.convert("L")) * np.uint16(257))
    read = cards_in(tmp_path / "grey.png")
    assert {"As", "6c", "Qs"} <= set(read) <= set(HAND)
    assert cards_in(tmp_path / "alpha.png") == cards_in(tmp_path / "deep.png") == read


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(6, Image.Transpose.ROTATE_90), (2, Image.Transpose.FLIP_LEFT_RIGHT)],
)
def test_a_phones_note_of_how_it_was_held_is_obeyed(photo, tmp_path, orientation, stored):
    exif = Image.Exif()
    exif[0x0112] = orientation
    photo.transpose(stored).save(tmp_path / "held.jpg", exif=exif)
    assert cards_in(tmp_path / "held.jpg") == HAND


def test_a_card_made_transparent_is_not_read(photo, tmp_path):
    erased = photo.convert("RGBA")
    erased.putalpha(0)
    erased.save(tmp_path / "erased.png")
    assert cards_in(tmp_path / "erased.png") == []


def test_cards_too_small_to_trust_are_only_counted(photo, tmp_path):
    photo.reduce(3).save(tmp_path / "far.png")
    assert (
        "No card was read.  5 cards are in doubt." in run("read-cards", tmp_path / "far.png").stdout
    )


def test_a_bad_picture_is_named_and_the_rest_are_read(photo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    photo.save("good.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "good.jpg").read_bytes()[:3000])
    (tmp_path / "empty.jpg").touch()
    Image.new("1", (8001, 8000)).save("huge.png")
    result = run("read-cards", "cut.jpg", "empty.jpg", "huge.png", "gone.jpg", ".", "good.jpg")
    assert result.exit_code == 2
    assert result.stdout == "good.jpg: A♠ 10♦ 6♣ 9♥ Q♠\n"
    assert result.stderr.splitlines() == [
        "Error: cut.jpg is damaged or cut short, so it cannot be read.",
        "Error: empty.jpg is not a picture in one of these formats: "
        "JPEG, PNG, WEBP, AVIF, BMP, TIFF, GIF.",
        "Error: huge.png has over 64 megapixels. Save a smaller copy.",
        "Error: gone.jpg does not exist.",
        "Error: . is a folder, or a file that you may not read.",
    ]


def test_without_the_extra_help_works_and_reading_says_how_to_add_it():
    script = """
import sys
sys.modules.update(cv2=None, onnxruntime=None)
from dealer_assist.cli import program
program(["--help"], standalone_mode=False)
program(["read-cards", "a.jpg"])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 2
    assert "read-cards" in done.stdout
    assert 'pip install ".[camera]"' in done.stderr
