"""What can be checked without Wine. `.ci/windows` tries the installer itself."""

import re
import shutil
from pathlib import Path

import pytest
import reportlab

from tools.windows.__main__ import list_of_files
from tools.windows.runtime import QT_MODULES, ROOT, SITE, remove_unused
from tools.windows.search_path import changed

OURS = r"C:\Program Files\Dealer Assist\bin"


def test_every_part_of_qt_that_the_program_imports_is_shipped():
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("dealer_assist/**/*.py"))
    imported = {name for source in sources for name in re.findall(r"PySide6\.Qt(\w+)", source)}
    assert imported - set(QT_MODULES) == {"DBus"}


def test_of_reportlabs_fonts_only_the_one_with_a_licence_is_shipped(tmp_path):
    fonts = tmp_path / SITE / "reportlab" / "fonts"
    shutil.copytree(Path(reportlab.__file__).with_name("fonts"), fonts)
    remove_unused(tmp_path)
    others = {path.name for path in fonts.iterdir() if not path.match("Vera*.ttf")}
    assert others == {"00readme.txt", "bitstream-vera-license.txt"}


@pytest.mark.parametrize("before", [r"%SystemRoot%;C:\Инструменты;", ";".join([r"C:\Long"] * 500)])
def test_path_gains_one_entry_and_is_put_back_exactly(before):
    added = changed(changed(before, OURS.upper(), wanted=True), OURS, wanted=True)
    assert added == f"{before};{OURS}"
    assert changed(added, OURS, wanted=False) == before


def test_a_folder_is_listed_after_all_that_it_holds(tmp_path):
    for name in ("lib/deep/a.py", "lib/Я.py", "lib.txt"):
        Path(tmp_path, name).parent.mkdir(parents=True, exist_ok=True)
        Path(tmp_path, name).touch()
    listed = list_of_files(tmp_path).decode("utf-16-le").split("\r\n")
    assert listed == ["lib.txt", r"lib\Я.py", r"lib\deep\a.py", "lib\\deep\\", "lib\\", ""]
