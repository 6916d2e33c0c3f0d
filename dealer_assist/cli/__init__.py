"""The `dealer-assist` program. A command's module is imported only when it runs."""

import errno
import importlib
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from dealer_assist import __version__
from dealer_assist.cli.language import in_current_language, language_asked_in
from dealer_assist.cli.terminal import clean_output
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import N_, _

# Each module holds a click command named `<command>_command`.
_MODULES = {
    "table": "windows",
    "desk": "windows",
    "practice": "windows",
    "settle": "sheets",
    "import": "sheets",
    "export": "sheets",
    "form": "sheets",
    "demo": "demo",
    "report": "report",
    "close": "closing",
    "verify": "proof",
    "checkpoint": "proof",
    "backup": "floor",
    "restore": "floor",
    "collect": "floor",
    "server": "server",
    "odds": "odds",
    "read-cards": "cards",
}


class _BadInput(click.ClickException):
    exit_code = 2


class _Program(click.Group):
    def main(self, args: Sequence[str] | None = None, *more: Any, **options: Any) -> Any:
        clean_output()
        with language_asked_in(sys.argv[1:] if args is None else args):
            return click.Group.main(in_current_language(self), args, *more, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f"dealer_assist.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command".replace("-", "_"))
        return in_current_language(command)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise _BadInput(refusal.message) from refusal
        except OSError as error:
            if _is_closed_pipe(error):
                # `export | head` is no fault, and click's status for it would mean "verify failed".
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                ctx.exit(0)
            where = f"{error.filename}: " if error.filename else ""
            raise _BadInput(f"{where}{error.strerror or error}.") from error
        except (KeyboardInterrupt, click.Abort):
            click.echo("\n" + _("Stopped."), err=True)
            ctx.exit(130)


def _is_closed_pipe(error: OSError) -> bool:
    if error.errno != errno.EINVAL or error.filename:
        return isinstance(error, BrokenPipeError)
    # Windows calls it "Invalid argument", as it does other faults. Writing again tells them apart.
    try:
        print(flush=True)
    except OSError:
        return True
    return False


@click.group(
    cls=_Program,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    help=N_(
        "Settle, record and audit live Oasis Poker.\n\n"
        "With no command, opens set-up on first use, and this machine's window afterwards."
    ),
)
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help=N_("The data folder."))
@click.version_option(__version__, prog_name="Dealer Assist", help=N_("Show the version and exit."))
@click.pass_context
def program(ctx: click.Context, data: Path | None) -> None:
    ctx.obj = data
    if ctx.invoked_subcommand is None:
        from dealer_assist.cli.options import chosen_folder
        from dealer_assist.cli.windows import open_default_window

        open_default_window(chosen_folder(data))


def main() -> None:
    # NumPy's own threads would only compete with ours. Child processes inherit this.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A closed stream, and every stream under pythonw.exe, is None.
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), "r+", encoding="utf-8"))
    # Windows would write redirected output in a code page that has no suit symbols.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    program(prog_name="dealer-assist")
