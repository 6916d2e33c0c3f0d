"""Where Wine 8 answers Python otherwise than Windows does. `.ci/windows` loads this at start."""

import _winapi
import os

# Without it, `shutil` copies in another way.
del _winapi.CopyFile2

_INVALID_NAME, _NOT_A_DIRECTORY = 123, 267
_list_folder = os.listdir


def _list_as_windows_does(path=None):
    try:
        return _list_folder(path)
    except OSError as error:
        if error.winerror == _INVALID_NAME and os.path.isfile(path):  # noqa: PTH113
            raise OSError(0, error.strerror, path, _NOT_A_DIRECTORY) from None
        raise


os.listdir = _list_as_windows_does
