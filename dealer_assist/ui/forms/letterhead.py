"""The settings for what a player's copy says of the casino, and for who signs PDFs."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QLineEdit

from dealer_assist.data_folder import CASINO_CERTIFICATE
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Settings
from dealer_assist.services import letterhead
from dealer_assist.text import _
from dealer_assist.text.dates import day_text
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import FormDialog
from dealer_assist.ui.widgets.inputs import Form, PathField, TextField, file_kinds
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, column, row
from dealer_assist.ui.widgets.photo import Photo


class LetterheadPanel(Panel):
    def __init__(self, page: HousePage) -> None:
        form = Form()
        super().__init__(form, title=_("On a player's copy: every table and desk"))
        self._page, self._logo = page, b""
        self.licence = form.add(_("Licence number"), TextField())
        hint = _("The regulator's name and address, and any time limit.")
        self.appeal = form.add(_("Where to appeal"), TextField(), hint)
        self.picture = Photo(_("Logo"))
        self.picture.setFixedHeight(60)
        self.remove = button(_("Remove"), lambda: self._show_logo(b""))
        logo = column(self.picture, row(button(_("Choose…"), self._browse), self.remove, STRETCH))
        form.add(_("Logo"), logo, _("A PNG or JPEG picture of up to 5 MB."))

    def show_settings(self, settings: Settings) -> None:
        self.licence.setText(settings.licence)
        self.appeal.setText(settings.appeal)
        self.appeal.setCursorPosition(0)
        self._show_logo(settings.logo)

    def applied_to(self, settings: Settings) -> Settings:
        licence, appeal = self.licence.text().strip(), self.appeal.text().strip()
        return replace(settings, licence=licence, appeal=appeal, logo=self._logo)

    def choose_logo(self, path: Path) -> None:
        self._page.status.attempt(lambda: self._show_logo(letterhead.read_logo(path)))

    def _browse(self) -> None:
        kinds = file_kinds(_("Pictures"), "png", "jpg", "jpeg")
        if chosen := QFileDialog.getOpenFileName(self, _("Logo"), "", kinds)[0]:
            self.choose_logo(Path(chosen))

    def _show_logo(self, logo: bytes) -> None:
        self._logo = logo
        self.picture.show_jpeg(logo, _("No logo"))
        self.remove.setEnabled(bool(logo))


class SignerPanel(Panel):
    """A change here applies at once, and is no part of the settings."""

    def __init__(self, page: HousePage) -> None:
        form, self.holder = Form(), Label(wrap=True)
        self.drop = button(_("Remove it"), lambda: page.status.attempt(self._drop))
        self.choose = button(_("Use the casino's certificate…"), self._ask)
        self.changes = row(self.choose, self.drop, STRETCH)
        super().__init__(form, self.holder, self.changes, title=_("Signing PDFs: this machine"))
        self._page = page
        hint = _("Compare this with the signer that verify prints for a PDF.")
        self.fingerprint = form.add(_("Fingerprint"), TextField(), hint)
        self.fingerprint.setReadOnly(True)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_signer()

    def _show_signer(self) -> None:
        # Certificates are slow to load, and a window must not wait for them to start.
        from dealer_assist.integrity.signing.certificates import holder_of, signing_for

        station = self._page.station
        signer, warning = signing_for(station.folder, station.clock())
        self.fingerprint.setText(signer.fingerprint if signer else "")
        self.drop.setVisible((station.folder / CASINO_CERTIFICATE).exists())
        if warning or signer is None:
            self.holder.say(warning or _("This folder has no key, so PDFs are unsigned."), "error")
            return
        last = day_text(signer.certificate.not_valid_after_utc.date())
        text = _("PDFs are signed as {holder}. The certificate is valid until {day}.")
        self.holder.say(text.format(holder=holder_of(signer.certificate), day=last), "muted")

    def _ask(self) -> None:
        dialog = CertificateDialog(self._page)
        dialog.accepted.connect(self._show_signer)
        dialog.open()

    def _drop(self) -> None:
        letterhead.drop_certificate(self._page.station, self._page.who)
        self._show_signer()


class CertificateDialog(FormDialog):
    def __init__(self, page: HousePage) -> None:
        intro = _("This machine will sign its PDFs with it. The password is not kept.")
        super().__init__(page, _("Use the casino's certificate"), intro, _("Use it"))
        self._page = page
        kinds = file_kinds(_("Certificates"), "p12", "pfx")
        self.file = self.form.add(_("File"), PathField(_("Certificate file"), kinds))
        self.password = self.form.add(_("Password"), TextField())
        self.password.setEchoMode(QLineEdit.EchoMode.Password)

    def submit(self) -> None:
        if not self.file.path:
            raise Refusal("missing_text", _("Choose the certificate's .p12 or .pfx file."))
        page = self._page
        letterhead.use_certificate(
            page.station, Path(self.file.path), self.password.text(), page.who
        )
