"""Where training records are kept, so that they never share a folder with live ones."""

from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

from dealer_assist.data_folder import ATTACHMENTS, BACKUPS, COLLECTED, own_journals, restored_marker
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.connection import take_lock
from dealer_assist.services.opening import is_training, set_up_training
from dealer_assist.text import _

TRAINING = "training"


def training_folder(folder: Path) -> Path:
    """`folder` itself, unless it is live or its training has been moved aside."""
    holds_training, below = is_training(folder), folder / TRAINING
    if holds_training or (holds_training is None and not own_journals(below)):
        return folder
    return below


def ready_for_training(folder: Path) -> Path:
    """Return the folder of training records, beginning them if there are none."""
    chosen = training_folder(folder)
    holds_training = is_training(chosen)
    if holds_training is None:
        set_up_training(chosen)
    elif not holds_training:
        text = _("{chosen} holds live records. Choose another folder for training.")
        raise Refusal("mixed", text.format(chosen=chosen))
    return chosen


def move_training_aside(folder: Path) -> None:
    """Clear `folder` for live records. Nothing is deleted, and live records are never moved."""
    if not is_training(folder):
        return
    journals = own_journals(folder)
    places = (folder / (f"{TRAINING}-{n}" if n > 1 else TRAINING) for n in count(1))
    target = next(place for place in places if not place.exists())
    names = [path.name + suffix for path in journals for suffix in ("-wal", "-shm", "")]
    names += [restored_marker(path).name for path in journals]
    with ExitStack() as locks:
        for path in journals:
            locks.enter_context(closing(take_lock(path)))
        try:
            target.mkdir()
            for name in (COLLECTED, ATTACHMENTS, BACKUPS, "keys", *names):
                if (folder / name).exists():
                    (folder / name).rename(target / name)
        except OSError as error:
            message = _("Cannot move the training records to {target}: {cause}.").format(
                target=target, cause=error.strerror
            )
            raise Refusal("cannot_write", message) from error
