"""`search_path.py add` puts Dealer Assist's command on this PC's PATH, and `remove` takes it off.

The installer runs this, because its own strings would cut a long PATH short.
"""

import sys
from pathlib import Path

_ENVIRONMENT = r"SYSTEM\CurrentControlSet\Control\Session Manager\Environment"


def changed(search_path: str, folder: str, wanted: bool) -> str:
    """Every other entry stays exactly as it is."""
    others = [entry for entry in search_path.split(";") if entry.lower() != folder.lower()]
    return ";".join([*others, folder] if wanted else others)


if sys.platform == "win32" and __name__ == "__main__":
    import winreg

    access = winreg.KEY_QUERY_VALUE | winreg.KEY_SET_VALUE
    with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, _ENVIRONMENT, access=access) as key:
        before, kind = winreg.QueryValueEx(key, "Path")
        after = changed(before, str(Path(__file__).with_name("bin")), sys.argv[1] == "add")
        winreg.SetValueEx(key, "Path", 0, kind, after)
