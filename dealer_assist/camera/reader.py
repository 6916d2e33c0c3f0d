"""Finds and reads corner indices, with two small networks. tools/camera/ trains them."""

import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import cv2
import numpy as np
import onnxruntime  # type: ignore[import-untyped]

from dealer_assist.camera.corners import CREDIBLE, SMALLEST_INDEX, Corner
from dealer_assist.camera.images import Image
from dealer_assist.game.cards import Card

WEIGHTS = Path(__file__).with_name("weights")
RANK_ORDER = "A23456789TJQK"
SUIT_ORDER = "cdhs"
CROP_WIDTH, CROP_HEIGHT = 32, 48
INDEX_IN_CROP = 18
"""An index's size in its crop, in pixels."""
STRIDE = 4
"""The finder gives one answer for each square of this many pixels."""
USUAL_SIZE = 16
"""The finder gives an index's size as the logarithm of its ratio to this."""
LONGEST_SIDE = 2560
"""A larger picture is read at this size, which bounds the memory."""

_LEAST_SIDE = 32
_LEAST_HEAT = 0.3
_MOST_CORNERS = 300
# The finder halves a picture four times.
_SIDE_MULTIPLE = 16


class IndexPlace(NamedTuple):
    x: float
    y: float
    size: float
    angle: float


_Placed = TypeVar("_Placed", IndexPlace, Corner)


class CornerReader:
    """Uses one thread. Make one and keep it."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        cv2.setNumThreads(1)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # A memory plan is kept for each size of picture, and zones come in many sizes.
        options.enable_mem_pattern = False
        self._finder, self._reader = (
            onnxruntime.InferenceSession((weights / name).read_bytes(), options)
            for name in ("finder.onnx", "reader.onnx")
        )

    def corners(self, image: Image) -> list[Corner]:
        """Every index in the image, however doubtful."""
        found = [
            replace(one, x=one.x * zoom, y=one.y * zoom, size=one.size * zoom)
            for view, zoom, least_size in _views(image)
            for one in self._read(view, least_size)
        ]
        return _apart(sorted(found, key=lambda corner: -corner.confidence))

    def _read(self, image: Image, least_size: float) -> list[Corner]:
        places = [place for place in self._find(image) if place.size >= least_size]
        if not places:
            return []
        answers = _run(self._reader, np.stack([upright_crop(image, place) for place in places]))
        return [_corner(*pair) for pair in zip(places, answers, strict=True)]

    def _find(self, image: Image) -> list[IndexPlace]:
        below, beside = (-side % _SIDE_MULTIPLE for side in image.shape[:2])
        padded = cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        maps = _run(self._finder, padded[None])[0]
        heat = _sigmoid(maps[0])
        peaks = (heat == cv2.dilate(heat, np.ones((3, 3)))) & (heat > _LEAST_HEAT)
        places: list[IndexPlace] = []
        for row, column in np.argwhere(peaks)[np.argsort(-heat[peaks])[:_MOST_CORNERS]].tolist():
            shift_x, shift_y, right, down, log_size = maps[1:6, row, column].tolist()
            x = (column + shift_x) * STRIDE + (STRIDE - 1) / 2
            y = (row + shift_y) * STRIDE + (STRIDE - 1) / 2
            size = USUAL_SIZE * math.exp(log_size)
            places.append(IndexPlace(x, y, size, math.atan2(down, right)))
        return _apart(places)


def _views(image: Image) -> Iterator[tuple[Image, float, float]]:
    """The image and ever smaller copies, each with its zoom and the least index to take from it."""
    zoom, least_size = max(1, max(image.shape[:2]) / LONGEST_SIDE), 0
    while min(image.shape[:2]) / zoom >= _LEAST_SIDE:
        view = cv2.resize(image, None, fx=1 / zoom, fy=1 / zoom, interpolation=cv2.INTER_AREA)
        yield view, zoom, least_size
        # The finder knows no index much over 60 pixels, so a close view needs a smaller copy.
        zoom, least_size = zoom * 3, USUAL_SIZE


def _apart(best_first: list[_Placed]) -> list[_Placed]:
    """Of those at one place, only the best."""
    kept: list[_Placed] = []
    for one in best_first:
        if all(math.dist((one.x, one.y), (other.x, other.y)) >= 0.4 * one.size for other in kept):
            kept.append(one)
    return kept


def upright_crop(image: Image, place: IndexPlace) -> Image:
    """The index with its rank on top, which settles a 6 against a 9."""
    # Cut at twice the size and halved, so that a large index is averaged and not sampled.
    width, height = 2 * CROP_WIDTH, 2 * CROP_HEIGHT
    step = place.size / (2 * INDEX_IN_CROP)
    right, down = step * math.cos(place.angle), step * math.sin(place.angle)
    turn = np.array([[down, right], [-right, down]])
    origin = place[:2] - turn @ ((width - 1) / 2, (height - 1) / 2)
    large = cv2.warpAffine(
        image,
        np.column_stack([turn, origin]),
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(large, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)


def _run(network: Any, images: Image) -> Any:
    planes = np.ascontiguousarray(images.transpose(0, 3, 1, 2), np.float32)
    return network.run(None, {"x": planes})[0]


def _corner(place: IndexPlace, answer: Any) -> Corner:
    ranks, suits, legible = _softmax(answer[:13]), _softmax(answer[13:17]), _sigmoid(answer[17])
    card = Card(RANK_ORDER[ranks.argmax()] + SUIT_ORDER[suits.argmax()])
    confidence = float(ranks.max() * suits.max() * legible)
    if place.size < SMALLEST_INDEX:
        confidence = min(confidence, CREDIBLE)
    return Corner(card, confidence, *place)


def _softmax(scores: Any) -> Any:
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()


def _sigmoid(scores: Any) -> Any:
    return 1 / (1 + np.exp(-np.clip(scores, -30, 30)))
