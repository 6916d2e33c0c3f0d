"""Opens a picture file as the reader wants it: upright, in colour, with a byte a channel."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import ImageOps

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

Image = NDArray[Any]
"""Rows of blue, green and red bytes, as OpenCV gives them."""

MOST_MEGAPIXELS = 64
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "BMP", "TIFF", "GIF")


def open_image(path: Path) -> Image:
    try:
        return _decoded(path)
    except PIL.Image.DecompressionBombError:
        message = _("{file} has over {limit} megapixels. Save a smaller copy.")
    except PIL.UnidentifiedImageError:
        message = _("{file} is not a picture in one of these formats: {formats}.")
    except FileNotFoundError:
        message = _("{file} does not exist.")
    except (IsADirectoryError, PermissionError):
        message = _("{file} is a folder, or a file that you may not read.")
    except (OSError, SyntaxError, ValueError, RuntimeError):
        message = _("{file} is damaged or cut short, so it cannot be read.")
    blanks = {"file": path, "limit": MOST_MEGAPIXELS, "formats": ", ".join(_FORMATS)}
    raise Refusal("bad_picture", message.format(**blanks))


def _decoded(path: Path) -> Image:
    # Pillow warns of odd metadata, and of sizes that are refused here anyway.
    with warnings.catch_warnings(action="ignore"), PIL.Image.open(path, "r", _FORMATS) as picture:
        if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
            raise PIL.Image.DecompressionBombError
        ImageOps.exif_transpose(picture, in_place=True)
        coloured = _in_colour(picture)
        pixels = np.frombuffer(coloured.tobytes("raw", "BGR"), np.uint8)
        return pixels.reshape(coloured.height, coloured.width, 3)


def _in_colour(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        # What is transparent must not be read, and a card's own paper may be transparent.
        paper = PIL.Image.new("RGBA", picture.size, "white")
        picture = PIL.Image.alpha_composite(paper, picture.convert("RGBA"))
    return picture if picture.mode == "RGB" else picture.convert("RGB")
