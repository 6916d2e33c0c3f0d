"""Long work in a process of its own must not slow a table that deals on the same machine."""

import os
import sys

_NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_THIS_PROCESS = -1


def lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        process = ctypes.c_void_p(_THIS_PROCESS)
        ctypes.windll.kernel32.SetPriorityClass(process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)
