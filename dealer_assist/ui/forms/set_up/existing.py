"""The steps that carry on from records made elsewhere: a floor's share folder, or a backup."""

from pathlib import Path

from dealer_assist.floor.manifest import terminal_title
from dealer_assist.floor.restore import Restored, restorable, restore
from dealer_assist.floor.server.address import Place, place_named
from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.services.floor.joining import FloorOffer, join_floor, read_floor
from dealer_assist.services.station import Credentials
from dealer_assist.services.training import move_training_aside
from dealer_assist.text import _, pgettext
from dealer_assist.ui.forms.set_up.step import (
    MachineFields,
    SetUpStep,
    SlowWork,
    backup_field,
    existing_folder,
)
from dealer_assist.ui.widgets.inputs import Choice, Form, PathField, PinField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, lay_out


def joining_steps(folder: Path) -> list[SetUpStep]:
    share = ShareStep()
    return [share, JoinStep(folder, share)]


def restoring_steps(folder: Path) -> list[SetUpStep]:
    backup = BackupStep()
    restoring = RestoreStep(folder, backup)
    return [backup, restoring, RestoredStep(restoring)]


class _FolderStep(SetUpStep):
    def __init__(self, title: str, intro: str, name: str, missing: str) -> None:
        super().__init__(title, intro)
        self._missing, form = missing, Form()
        hint = _("If the floor has a server, enter this machine's postgresql:// address instead.")
        self.folder = form.add(name, PathField(name), hint)
        lay_out(self, form, STRETCH)
        self.setFocusProxy(self.folder)

    def chosen(self) -> Place:
        if not self.folder.path:
            raise Refusal("missing_text", self._missing)
        place = place_named(self.folder.path)
        return place.absolute() if isinstance(place, Path) else place


class ShareStep(_FolderStep):
    offer: FloorOffer

    def __init__(self) -> None:
        intro = _("Staff and rules come from the share folder named in the desk's settings.")
        super().__init__(_("Join a floor"), intro, _("Share folder"), _("Choose the share folder."))

    def leave(self) -> SlowWork:
        share = self.chosen()

        def read(progress: Progress) -> None:
            self.offer = read_floor(share)

        return read


class JoinStep(SetUpStep):
    def __init__(self, folder: Path, share: ShareStep) -> None:
        intro = _("Go on only if the key below is the one on that terminal's Floor page.")
        super().__init__(_("This machine"), intro, _("Join"))
        self._folder, self._share = folder, share
        form = Form()
        self.casino = form.add(_("Floor"), Label(wrap=True))
        self.key = form.add(pgettext("signing", "Key"), Label(role="heading"))
        self.taken = form.add(_("Its tables"), Label(wrap=True))
        self.machine = MachineFields(form)
        self.backup = backup_field(form)
        self.manager = form.add(_("Manager"), Choice[str]())
        self.pin = form.add(_("Manager's PIN"), PinField())
        lay_out(self, form, STRETCH)
        self.setFocusProxy(self.machine.table)

    def arrive(self) -> None:
        offer = self._share.offer
        if offer.training:
            floor = _("{casino} (TRAINING), as published by {terminal}")
        else:
            floor = _("{casino}, as published by {terminal}")
        self.casino.setText(floor.format(casino=offer.casino, terminal=offer.signer))
        self.key.setText(offer.fingerprint)
        self.taken.setText(", ".join(offer.tables) or _("None yet"))
        self.machine.table.setText(offer.free_name)
        self.manager.offer({manager.id: manager.name for manager in offer.managers})
        self.pin.setEnabled(not offer.training)

    def leave(self) -> SlowWork:
        folder, offer, table = self._folder, self._share.offer, self.machine.table_name()
        backups = existing_folder(self.backup)
        who = Credentials(self.manager.value or "", self.pin.text())
        self.pin.clear()
        move_training_aside(folder)
        return lambda progress: join_floor(folder, offer, table, who, backup_folder=backups)

    def try_again(self, refusal: Refusal) -> None:
        # A PIN typed again must not land in the table's name, which is public and for ever.
        (self if refusal.code == "name_taken" else self.pin).setFocus()


class BackupStep(_FolderStep):
    def __init__(self) -> None:
        intro = _("Choose a backup folder, or the floor's share folder. Nothing in it is changed.")
        super().__init__(
            _("Restore from a backup"), intro, _("Backup folder"), _("Choose the backup folder.")
        )
        self.terminals: list[str] = []

    def leave(self) -> SlowWork:
        source = self.chosen()

        def look(progress: Progress) -> None:
            self.terminals = restorable(source)
            if not self.terminals:
                message = _("There are no records to restore in {source}.")
                raise Refusal("no_backup", message.format(source=source))

        return look


class RestoreStep(SetUpStep):
    restored: Restored

    def __init__(self, folder: Path, backup: BackupStep) -> None:
        intro = _("This machine takes that terminal's place. Do not use the old one again.")
        super().__init__(_("Which terminal?"), intro, _("Restore"))
        self._folder, self._backup = folder, backup
        form = Form()
        self.terminal = form.add(_("Terminal"), Choice[str]())
        lay_out(self, form, STRETCH)
        self.setFocusProxy(self.terminal)

    def arrive(self) -> None:
        self.terminal.offer({name: terminal_title(name) for name in self._backup.terminals})

    def leave(self) -> SlowWork:
        source, terminal = self._backup.chosen(), self.terminal.chosen
        move_training_aside(self._folder)

        def copy(progress: Progress) -> None:
            self.restored = restore(source, self._folder, terminal, progress)

        return copy


class RestoredStep(SetUpStep):
    final = True

    def __init__(self, restoring: RestoreStep) -> None:
        super().__init__(
            _("Restored"), _("Sign in with the same PIN as before."), pgettext("verb", "Open")
        )
        self._restoring, self.summary = restoring, Label(wrap=True)
        lay_out(self, self.summary, STRETCH)

    def arrive(self) -> None:
        restored = self._restoring.restored
        self.summary.say("\n\n".join(restored.summary), "" if restored.sound else "warning")
