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
    # Pillow warns of odd metadata, and of sizes far above the limit here.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            picture = PIL.Image.open(file, formats=_FORMATS)
            if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
                raise PIL.Image.DecompressionBombError
            ImageOps.exif_transpose(picture, in_place=True)
            return np.ascontiguousarray(np.asarray(_in_colour(picture))[..., ::-1])
        except PIL.Image.DecompressionBombError as error:
            message = _("{file} has over {limit} megapixels. Save a smaller copy.")
            raise Refusal(
                "picture_too_large", message.format(file=path, limit=MOST_MEGAPIXELS)
            ) from error
        except PIL.UnidentifiedImageError as error:
            message = _("{file} is not a picture in one of these formats: {formats}.")
            raise Refusal(
                "not_a_picture", message.format(file=path, formats=", ".join(_FORMATS))
            ) from error
        except (OSError, SyntaxError, ValueError) as error:
            message = _("{file} is damaged or cut short, so it cannot be read.")
            raise Refusal("damaged_picture", message.format(file=path)) from error


def _in_colour(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        # What is transparent must not be read, and a card's own paper may be transparent.
        paper = PIL.Image.new("RGBA", picture.size, "white")
        picture = PIL.Image.alpha_composite(paper, picture.convert("RGBA"))
    return picture.convert("RGB")
