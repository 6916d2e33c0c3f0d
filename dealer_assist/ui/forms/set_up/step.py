"""One page of set-up."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.services.configure import check_not_address
from dealer_assist.services.typed_text import required
from dealer_assist.text import _
from dealer_assist.ui.widgets.inputs import Choice, Form, PathField, TextField

SlowWork = Callable[[Progress], object]


class SetUpStep(QWidget):
    lost_on_closing = ""
    """A warning to give before set-up is closed at this step."""
    final = False
    """Records exist by the time this step is shown, so there is no going back."""

    def __init__(self, title: str, intro: str, action: str = "") -> None:
        super().__init__()
        self.title, self.intro, self.action = title, intro, action or _("Next")

    def arrive(self) -> None:
        """Show what earlier steps have settled."""

    def leave(self) -> SlowWork | None:
        """Refuse, or let set-up move on: at once, or after some work that touches no widget."""
        return None

    def try_again(self, refusal: Refusal) -> None:
        """The work of leaving has failed. Put the cursor where the person will type next."""
        self.setFocus()

    def release(self) -> None:
        """Set-up is closing."""


class MachineFields:
    def __init__(self, form: Form) -> None:
        kinds = {True: _("A table, with the manager's desk too"), False: _("A desk only")}
        self.has_table = form.add(_("This machine is"), Choice(kinds))
        self.table = form.add(
            _("Table's name"),
            TextField(_("Table 1")),
            _("It goes on every record, and cannot be changed."),
        )
        self.has_table.currentIndexChanged.connect(
            lambda: self.table.setEnabled(self.has_table.chosen)
        )

    def table_name(self) -> str | None:
        return (
            required(self.table.text(), _("Enter the table's name."))
            if self.has_table.chosen
            else None
        )


def backup_field(form: Form) -> PathField:
    name = _("Backup folder")
    why = _("Use another disk. With none, backups are lost with this machine's own disk.")
    return form.add(name, PathField(name), why)


def existing_folder(field: PathField) -> str:
    """The full path, or nothing if none is given. A slip is better found now than at a backup."""
    if not field.path:
        return ""
    check_not_address(field.path)
    with suppress(OSError, RuntimeError):
        if (path := Path(field.path).expanduser().absolute()).is_dir():
            return str(path)
    message = _("There is no folder at {path}. Make it first, or leave the field empty.")
    raise Refusal("not_a_folder", message.format(path=field.path[:200]))
