"""Whether the `camera` extra is installed, and how to add it."""

from importlib.util import find_spec

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _


def camera_installed() -> bool:
    return all(find_spec(library) for library in ("cv2", "onnxruntime"))


def how_to_add_camera() -> str:
    # Not translated: a command.
    command = 'python -m pip install ".[camera]"'
    return _(
        "Reading cards from pictures needs the camera extra. To add it, run this in the "
        "program's folder: {command}"
    ).format(command=command)


def require_camera() -> None:
    if not camera_installed():
        raise Refusal("no_camera_extra", how_to_add_camera())
