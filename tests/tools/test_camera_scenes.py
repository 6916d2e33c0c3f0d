"""The training scenes. Training itself needs PyTorch, which these tests do without."""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import dealer_assist_reports
from dealer_assist.camera.reader import CornerReader
from tools.camera import chance
from tools.camera.glyphs import Glyphs
from tools.camera.measure import score
from tools.camera.scenes import LEGIBLE, SceneMaker

FONTS = Path(dealer_assist_reports.__file__).with_name("fonts")


def scenes(seed, count):
    chance.seed(seed)
    maker = SceneMaker(Glyphs(FONTS))
    return [maker.scene((80, 160)) for _ in range(count)]


def test_labels_say_what_the_reader_sees_and_some_indices_are_partly_covered():
    reader, made, total = CornerReader(), scenes(1, 25), Counter()
    for image, labels in made:
        total.update(score(reader.corners(image), labels))
    assert total["read"] > total["indices"] / 2 > 40
    assert total["misread"] <= 1
    assert any(label.visible < LEGIBLE for _, labels in made for label in labels)


def test_a_seed_repeats_its_scenes():
    [first], [again], [other] = (scenes(seed, 1) for seed in (2, 2, 3))
    assert np.array_equal(first.image, again.image)
    assert not np.array_equal(first.image, other.image)


def test_missing_fonts_are_named(tmp_path):
    with pytest.raises(SystemExit, match="lacks the fonts"):
        Glyphs(tmp_path)
