"""Which window opens, on which records."""

from pathlib import Path

from dealer_assist.data_folder import DESK_JOURNAL, TABLE_JOURNAL, own_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.services import opening
from dealer_assist.services.permissions import Permission
from dealer_assist.services.table import Table
from dealer_assist.services.training import ready_for_training
from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.app import App
from dealer_assist.ui.awake import keep_awake
from dealer_assist.ui.forms.set_up.dialog import SetUpDialog
from dealer_assist.ui.forms.sign_in import SignInDialog
from dealer_assist.ui.languages import speak, system_language
from dealer_assist.ui.launch import Window, launch
from dealer_assist.ui.preferences import keep_machine_language
from dealer_assist.ui.table.window import TableWindow
from dealer_assist.ui.widgets.theme import use_extra_font


def start(app: App, folder: Path, window: Window | None, training: bool) -> None:
    """With no `window`: this machine's own, or set-up until it has live records."""
    if window == "practice":
        _run_practice(app, folder)
        return
    if window != "desk" and (folder / DESK_JOURNAL).is_file():
        app.ways_out[_("Open the desk")] = lambda: launch("desk", folder, training=training)
    if not training and _needs_set_up(folder, window):
        speak(app.language or system_language())
        dialog = SetUpDialog(folder)
        if not app.ask(dialog):
            return
        app.language = current_language()
        keep_machine_language(folder, app.language)
        if dialog.training_window == "practice":
            _run_practice(app, folder)
            start(app, folder, window, training)
            return
        training = dialog.training_window is not None
        window = dialog.training_window or ("desk" if window == "desk" else None)
    if training:
        folder = _training_folder(folder)
    has_table = (folder / TABLE_JOURNAL).is_file()
    if window == "table" and not has_table:
        message = _(
            "{folder} is set up as a desk only, with no table. Open it with dealer-assist desk."
        )
        raise Refusal("no_table", message.format(folder=folder))
    if window == "desk" or not has_table:
        app.ways_out.clear()
        _run_desk(app, folder)
    else:
        _run_table(app, folder)


def _needs_set_up(folder: Path, window: Window | None) -> bool:
    # A named window does not ask whether this is training: the desk opens beside a damaged table.
    return not own_journals(folder) or (window is None and bool(opening.is_training(folder)))


def _training_folder(folder: Path) -> Path:
    chosen = ready_for_training(folder)
    if chosen != folder:
        print(_("Training records are kept apart, in {folder}.").format(folder=chosen), flush=True)
        keep_machine_language(chosen, current_language())
    return chosen


def _run_table(app: App, folder: Path) -> None:
    with opening.open_table_station(folder) as station:
        use_extra_font(station.terminal.extra_font)
        keep_awake()
        app.show(TableWindow(Table(station)), fill=True)


def _run_practice(app: App, folder: Path) -> None:
    # A live table should not wait for the drills.
    from dealer_assist.ui.practice.window import run_practice

    run_practice(app, folder)


def _run_desk(app: App, folder: Path) -> None:
    # The desk brings the libraries for hand sheets, which a table should not wait for.
    from dealer_assist.ui.desk.window import DeskWindow

    with opening.open_desk_station(folder) as station:
        use_extra_font(station.terminal.extra_font)
        if station.training:
            station.sign_in_to_training(Permission.MANAGE)
        elif not app.ask(SignInDialog(station, Permission.READ)):
            return
        app.show(DeskWindow(station))
