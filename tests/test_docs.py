import re
import subprocess
import sys
from pathlib import Path

import click
import pytest

from dealer_assist.cli import program
from tests.support import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def commands(group=program, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield (*path, name), command
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


COMMANDS = dict(commands())


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
def test_every_command_and_option_has_help_and_is_in_the_manual(path):
    assert run(*path, "--help").exit_code == 0
    assert f"`{path[-1]}`" in PAGES[0].read_text(encoding="utf-8")
    for option in COMMANDS[path].params:
        if isinstance(option, click.Option) and not option.hidden:
            assert option.help
            assert any(spelling in MANUAL for spelling in option.opts), option.opts


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"python .* pytest.*", PAGES[0].read_text(encoding="utf-8"))
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_only_the_windows_import_qt(tmp_path):
    script = """
import sys
from dealer_assist.cli import program
for line in ("--help", "demo --rounds 3", "verify", "export", "report day -o day.pdf"):
    program(line.split(), standalone_mode=False)
sys.exit("PySide6" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
