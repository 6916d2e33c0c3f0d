"""Whether this machine can show a Qt window, found out without Qt's abort.

This module imports Qt only inside `check_qt`, so it is safe to import anywhere.
"""

import ctypes
import importlib
import os
import shutil
import sys

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

# Each system library that Qt's wheels load, and its Debian package.
_FOR_ANY_USE = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11.so.6": "libx11-6",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libbrotlidec.so.1": "libbrotli1",
}
_FOR_A_SCREEN = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
UNSEEN_PLATFORMS = ("offscreen", "minimal")


def check_qt(*modules: str) -> None:
    """Import Qt's widgets and `modules`, or refuse with the line that installs what they lack."""
    try:
        for module in ("QtWidgets", *modules):
            importlib.import_module(f"PySide6.{module}")
    except ImportError as error:
        message = _("Qt cannot be loaded: {cause}. Reinstall Dealer Assist.").format(cause=error)
        raise Refusal("no_qt", _install_line() or message) from error


def why_no_window(qt_said: str) -> str:
    """Explain Qt's failure to start. Its own message blames libxcb-cursor0, whatever the cause."""
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or not (platform == "" or platform.startswith(("xcb", "wayland"))):
        return _("Qt cannot open a window: {cause}").format(cause=qt_said)
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return _(
            "There is no display to open a window on: DISPLAY and WAYLAND_DISPLAY are not set. "
            "Start Dealer Assist from the desktop. Commands other than table and desk need none."
        )
    message = _("The display {display} does not answer, or refused this user.")
    return _install_line() or message.format(display=display)


def _install_line() -> str | None:
    if sys.platform != "linux":
        return None
    unseen = os.environ.get("QT_QPA_PLATFORM", "").startswith(UNSEEN_PLATFORMS)
    needed = _FOR_ANY_USE if unseen else _FOR_ANY_USE | _FOR_A_SCREEN
    missing = [library for library in needed if not _loads(library)]
    if not missing:
        return None
    lead = _("Qt needs system libraries that this machine lacks.")
    if command := _install_command({library: needed[library] for library in missing}):
        return " ".join((lead, _("Install them with:"))) + f"\n\n    {command}"
    advice = _("Install the packages that hold {libraries}.").format(libraries=", ".join(missing))
    return f"{lead} {advice}"


# Not translated: these are commands.
def _install_command(packages: dict[str, str]) -> str | None:
    sudo = "sudo " if os.geteuid() else ""
    if shutil.which("apt-get"):
        return f"{sudo}apt-get update && {sudo}apt-get install -y {' '.join(packages.values())}"
    if shutil.which("dnf"):
        return f"{sudo}dnf install -y " + " ".join(f"'{name}()(64bit)'" for name in packages)
    return None


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
