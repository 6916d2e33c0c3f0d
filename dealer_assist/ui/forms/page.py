"""What the rules, staff and settings pages have in common."""

from PySide6.QtWidgets import QWidget

from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.ui.widgets.labels import StatusLine


class HousePage(QWidget):
    """Acts as `who`, if a manager has stepped in, or else as whoever is signed in."""

    def __init__(self, station: Station, who: Credentials | None = None) -> None:
        super().__init__()
        self.station, self.who = station, who
        self.status = StatusLine()

    @property
    def editable(self) -> bool:
        """Only greys out what the services would refuse anyway."""
        return self.who is not None or self.station.may(Permission.MANAGE)

    @property
    def unsaved(self) -> bool:
        return False

    def refresh(self) -> None:
        """Show what is now in force, without losing anything that is being typed."""
        raise NotImplementedError

    def _should_revert(self, *, outdated: bool) -> bool:
        """A manager's typing is kept, but not for the next person to sign in."""
        return not self.editable if self.unsaved else outdated
