"""What each network is marked on. Shapes are scenes × indices, or scenes × rows × columns."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from dealer_assist.camera.reader import (
    CROP_HEIGHT,
    CROP_WIDTH,
    INDEX_IN_CROP,
    RANK_ORDER,
    STRIDE,
    SUIT_ORDER,
    USUAL_SIZE,
)
from tools.camera.networks import Reader
from tools.camera.scenes import LEGIBLE, SIDE, Label

MOST_INDICES = 32
_CROPS_A_SCENE = 4
# Between this share and LEGIBLE, an index may be read or passed over.
_COVERED = 0.5


class Truth(NamedTuple):
    middle: Tensor
    arrow: Tensor
    """From the rank to the suit."""
    rank: Tensor
    suit: Tensor
    visible: Tensor
    """Zero in the rows that only fill the table."""

    @classmethod
    def of(cls, rows: Tensor) -> "Truth":
        rank, suit, visible = rows[..., 4:].unbind(-1)
        return cls(rows[..., :2], rows[..., 2:4], rank.long(), suit.long(), visible)


def label_rows(labels: list[Label]) -> Tensor:
    rows = torch.zeros(MOST_INDICES, 7)
    for row, (card, start, end, visible) in zip(rows, labels, strict=False):
        rank, suit = RANK_ORDER.index(card[0]), SUIT_ORDER.index(card[1])
        row[:] = torch.tensor([*(start + end) / 2, *(end - start), rank, suit, visible])
    return rows


def finder_loss(maps: Tensor, rows: Tensor) -> Tensor:
    bumps = _bumps(Truth.of(rows))
    bump, nearest = bumps.max(1)
    scene = torch.arange(len(rows), device=rows.device)[:, None, None]
    truth = Truth.of(rows[scene, nearest])
    legible, count = truth.visible > LEGIBLE, (Truth.of(rows).visible > LEGIBLE).sum().clamp(min=1)

    # A focal loss. Around a partly covered index, either answer will do.
    heat, wanted = maps[:, 0], bump * legible
    surprise = functional.binary_cross_entropy_with_logits(heat, wanted, reduction="none")
    heat_loss = surprise * (heat.sigmoid() - wanted) ** 2 * (legible | (bump < 0.05))

    # Each index weighs the same, however many squares it covers.
    area = (bumps * (bumps > 0.3)).sum((2, 3)).clamp(min=1)[scene, nearest]
    weight = wanted * (bump > 0.3) / area
    size, answers = truth.arrow.norm(dim=-1).clamp(min=1), maps.permute(0, 2, 3, 1)
    place_loss = (
        2 * (_middles(maps) - truth.middle).abs().sum(-1) / size
        + (answers[..., 3:5] - truth.arrow / size[..., None]).abs().sum(-1)
        + 2 * (answers[..., 5] - (size / USUAL_SIZE).log()).abs()
    )
    return (heat_loss + weight * (place_loss + _card_loss(maps[:, 6:], truth) / 2)).sum() / count


def false_finds(maps: Tensor, rows: Tensor) -> Tensor:
    """The finder's two hottest places in each scene that hold no index, as rows of labels."""
    heat = maps[:, 0].sigmoid()
    peaks = heat * (functional.max_pool2d(heat, 3, 1, 1) == heat)
    hottest = (peaks * (_bumps(Truth.of(rows)).amax(1) < 0.02)).flatten(1).topk(2).indices
    arrows = functional.normalize(maps[:, 3:5]) * USUAL_SIZE * maps[:, 5:6].clamp(-2, 2).exp()
    places = torch.cat([_middles(maps), arrows.permute(0, 2, 3, 1)], -1).flatten(1, 2)
    return functional.pad(places.take_along_dim(hottest[..., None], 1), (0, 3))


def reader_loss(reader: Reader, images: Tensor, rows: Tensor, false_rows: Tensor) -> Tensor:
    """`false_rows` may cover only the first few scenes."""
    present = (Truth.of(rows).visible > 0).nonzero()
    present = present[torch.randperm(len(present))[: _CROPS_A_SCENE * len(rows)]]
    false_scenes = torch.arange(len(false_rows), device=rows.device).repeat_interleave(2)
    scenes = torch.cat([present[:, 0], false_scenes])
    truth = Truth.of(torch.cat([_jittered(rows[*present.T]), false_rows.flatten(0, 1)]))
    answers = reader(_crops(images, scenes, truth)).float()

    shown, legible = truth.visible > _COVERED, truth.visible > LEGIBLE
    card_loss = (_card_loss(answers, truth) * shown).sum() / shown.sum().clamp(min=1)
    clear_cut = (legible | (truth.visible < _COVERED)).float()
    legible_loss = functional.binary_cross_entropy_with_logits(
        answers[:, 17], legible.float(), clear_cut
    )
    return card_loss + legible_loss


def _card_loss(scores: Tensor, truth: Truth) -> Tensor:
    rank_loss = functional.cross_entropy(scores[:, :13], truth.rank, reduction="none")
    return rank_loss + functional.cross_entropy(scores[:, 13:17], truth.suit, reduction="none")


def _squares(device: torch.device) -> Tensor:
    steps = torch.arange(0, SIDE, STRIDE, device=device) + (STRIDE - 1) / 2
    return torch.stack(torch.meshgrid(steps, steps, indexing="xy"), -1)


def _middles(maps: Tensor) -> Tensor:
    return _squares(maps.device) + maps[:, 1:3].permute(0, 2, 3, 1) * STRIDE


def _bumps(truth: Truth) -> Tensor:
    """For each index, a map that peaks at 1 on its middle."""
    distances = (_squares(truth.middle.device) - truth.middle[:, :, None, None]).square().sum(-1)
    spread = (truth.arrow.norm(dim=-1) * 0.17).clamp(min=2.2)[..., None, None]
    bumps = torch.exp(-distances / (2 * spread**2)) * (truth.visible > 0)[..., None, None]
    return bumps / bumps.amax((2, 3), keepdim=True).clamp(min=1e-3)


def _jittered(rows: Tensor) -> Tensor:
    """As far off as the finder may be. A few are turned right round, and are then no index."""
    rows, column = rows.clone(), rows[:, 0]
    arrow = torch.complex(rows[:, 2], rows[:, 3])
    turned = torch.rand_like(column) < 0.04
    turn = torch.randn_like(column) * 0.12 + turned * (1.34 + 3.6 * torch.rand_like(column))
    rows[:, :2] += torch.randn_like(rows[:, :2]) * arrow.abs()[:, None] * 0.06
    rows[:, 2:4] = torch.view_as_real(
        arrow * torch.complex(torch.randn_like(turn) * 0.1, turn).exp()
    )
    rows[:, 6] *= ~turned
    return rows


def _crops(images: Tensor, scenes: Tensor, truth: Truth) -> Tensor:
    """What the program's `upright_crop` cuts, for many indices at once."""
    down, across = (
        (torch.arange(2 * side, device=images.device) - side + 0.5) / (2 * INDEX_IN_CROP)
        for side in (CROP_HEIGHT, CROP_WIDTH)
    )
    sideways = torch.stack([truth.arrow[:, 1], -truth.arrow[:, 0]], -1)
    sideways *= torch.exp(torch.randn_like(sideways[:, :1]) * 0.06)
    points = (
        truth.middle[:, None, None]
        + down[:, None, None] * truth.arrow[:, None, None]
        + across[:, None] * sideways[:, None, None]
    )
    grid = (points + 0.5) * 2 / SIDE - 1
    crops = images.new_empty(len(scenes), 3, 2 * CROP_HEIGHT, 2 * CROP_WIDTH)
    for scene in scenes.unique():
        own = grid[scenes == scene]
        source = images[scene].expand(len(own), -1, -1, -1)
        crops[scenes == scene] = functional.grid_sample(source, own, "bilinear", "border", False)
    return functional.avg_pool2d(crops, 2).contiguous(memory_format=torch.channels_last)
