"""One page of set-up."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from dealer_assist.progress import Progress
from dealer_assist.services.typed_text import required
from dealer_assist.ui.widgets.fields import Choice, Form

SlowWork = Callable[[Progress], object]


class Step(QWidget):
    lost_on_closing = ""
    """A warning to give before set-up is closed at this step."""
    final = False
    """Records exist by the time this step is shown, so there is no going back."""

    def __init__(self, title: str, intro: str, action: str = "Next") -> None:
        super().__init__()
        self.title, self.intro, self.action = title, intro, action

    def fill_with(self, content: QWidget) -> None:
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(content)

    def arrive(self) -> None:
        """Show what earlier steps have settled."""

    def leave(self) -> SlowWork | None:
        """Refuse, or let set-up move on: at once, or after some work that touches no widget."""
        return None

    def release(self) -> None:
        """Set-up is closing."""


class MachineFields:
    def __init__(self, form: Form) -> None:
        self.kind = Choice({"table": "A table, with the manager's desk too", "desk": "A desk only"})
        self.table = QLineEdit("Table 1")
        self.kind.currentIndexChanged.connect(
            lambda: self.table.setEnabled(self.kind.chosen == "table")
        )
        form.add("This machine is", self.kind)
        form.add("Table's name", self.table, "It goes on every record, and cannot be changed.")

    def table_name(self) -> str | None:
        desk_only = self.kind.chosen == "desk"
        return None if desk_only else required(self.table.text(), "the table's name")
