"""Train the networks on generated scenes, and write them as ONNX files."""

import math
import time
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import torch
from torch import Tensor
from torch.utils.data import DataLoader, IterableDataset

from tools.camera import chance, losses, networks
from tools.camera.glyphs import Glyphs
from tools.camera.scenes import SIDE, SceneMaker

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_VIEWS_OF_A_SCENE = 4
_SCENES_KEPT = 4096


class _Scenes(IterableDataset):
    def __init__(self, fonts: Path) -> None:
        self._fonts = fonts

    def __iter__(self) -> Iterator[tuple[Tensor, Tensor]]:
        cv2.setNumThreads(1)
        # Each worker has a seed of its own. Seed 0 is kept for measuring.
        chance.seed(int(torch.randint(1, 2**31, ())))
        maker = SceneMaker(Glyphs(self._fonts))
        while True:
            image, labels = maker.scene()
            yield torch.from_numpy(image), losses.label_rows(labels)


def _batches(fonts: Path, size: int, workers: int, device: str) -> Iterator[tuple[Tensor, Tensor]]:
    """Scenes are slower to make than to learn from, so each is kept and seen a few times."""
    images = torch.empty(_SCENES_KEPT, SIDE, SIDE, 3, dtype=torch.uint8, device=device)
    rows = torch.empty(_SCENES_KEPT, losses.MOST_INDICES, 7, device=device)
    fresh = size // _VIEWS_OF_A_SCENE
    for step, made in enumerate(DataLoader(_Scenes(fonts), fresh, num_workers=workers)):
        slots = (step * fresh + torch.arange(fresh)) % _SCENES_KEPT
        images[slots], rows[slots] = (part.to(device) for part in made)
        kept = min((step + 1) * fresh, _SCENES_KEPT)
        if kept >= 8 * size or kept == _SCENES_KEPT:
            chosen = torch.randperm(kept)[:size]
            yield images[chosen].permute(0, 3, 1, 2).float(), rows[chosen]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--minutes", default=10.0, help="How long to train.")
@click.option("--start", type=_FOLDER, help="Train on from these weights, not from nothing.")
@click.option("--only-reader", is_flag=True, help="Leave the finder of --start as it is.")
@click.option("--rate", default=3e-3, help="The highest learning rate.")
@click.option("--batch", default=192, type=click.IntRange(8), help="Scenes in a step.")
@click.option("--workers", default=14, help="Processes that make scenes. With 0, this one does.")
@click.option("--fonts", type=_FOLDER, default="/usr/share/fonts", help="Where the fonts are.")
def train(
    out: Path,
    minutes: float,
    start: Path | None,
    only_reader: bool,
    rate: float,
    batch: int,
    workers: int,
    fonts: Path,
) -> None:
    if only_reader and not start:
        raise click.UsageError("--only-reader needs --start.")
    out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    torch.manual_seed(1)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    finder, reader = networks.Finder(), networks.Reader()
    files = {"finder.onnx": finder, "reader.onnx": reader}
    for name, network in files.items():
        if start:
            networks.load(network, start / name)
        network.to(device, memory_format=torch.channels_last)
    finder.requires_grad_(not only_reader)
    weights = [*reader.parameters(), *([] if only_reader else finder.parameters())]
    optimiser = torch.optim.AdamW(
        [
            {"params": [weight for weight in weights if weight.ndim > 1], "weight_decay": 0.05},
            {"params": [weight for weight in weights if weight.ndim == 1], "weight_decay": 0},
        ]
    )

    began, recent = time.monotonic(), []
    for step, (images, rows) in enumerate(_batches(fonts, batch, workers, device), 1):
        done = (time.monotonic() - began) / (60 * minutes)
        if done >= 1:
            break
        for group in optimiser.param_groups:
            group["lr"] = rate * min(step / 100, (1 + math.cos(math.pi * done)) / 2)
        # A finder that is not learning is run only to supply a few false finds.
        searched = batch // 6 if only_reader else batch
        maps = finder(images[:searched])
        false_rows = losses.false_finds(maps.detach(), rows[:searched])
        loss = losses.reader_loss(reader, images, rows, false_rows)
        if not only_reader:
            loss = loss + losses.finder_loss(maps, rows)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 5)
        optimiser.step()
        recent = [*recent[-99:], loss.item()]
        if step % 100 == 0:
            click.echo(f"{done:4.0%}  step {step}  loss {sum(recent) / len(recent):.3f}")
    for name, network in files.items():
        networks.export(network, out / name)
    click.echo(f"Wrote {out} after {step - 1} steps of {batch} scenes.")


if __name__ == "__main__":
    train()
