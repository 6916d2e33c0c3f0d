"""What marks a page as the casino's: its logo, and the certificate that signs it."""

import warnings
from io import BytesIO
from pathlib import Path

from dealer_assist.data_folder import CASINO_CERTIFICATE
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import CertificateChosen
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _

LARGEST_LOGO_BYTES = 80_000
"""As stored. Each change of the settings carries the logo to every table."""
_LOGO_PIXELS = (480, 160)
_LARGEST_FILE_BYTES = 5_000_000
_MOST_PIXELS = 25_000_000


def read_logo(path: Path) -> bytes:
    """A small PNG of the picture, on white, with none of the file's metadata."""
    # Pillow is slow to load.
    from PIL import Image, ImageOps

    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE_BYTES + 1)
    except OSError as error:
        text = _("Cannot read {path}: {cause}.")
        raise Refusal("bad_logo", text.format(path=path, cause=error.strerror)) from error
    too_large = _("{name} is too large for a logo. The limits are 5 MB and 25 million pixels.")
    if len(content) > _LARGEST_FILE_BYTES:
        raise Refusal("bad_logo", too_large.format(name=path.name))
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(content), formats=("PNG", "JPEG"))
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            logo = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise Refusal("bad_logo", too_large.format(name=path.name)) from error
    except (OSError, ValueError, SyntaxError) as error:
        text = _("{name} is not a PNG or JPEG picture, or it is damaged.")
        raise Refusal("bad_logo", text.format(name=path.name)) from error
    logo.thumbnail(_LOGO_PIXELS)
    paper, stored = Image.new("RGB", logo.size, "white"), BytesIO()
    paper.paste(logo, mask=logo)
    paper.quantize().save(stored, "PNG")
    return stored.getvalue()


def use_certificate(
    station: Station, path: Path, password: str, who: Credentials | None = None
) -> None:
    """Its key goes beside this machine's keys, which no backup holds. The password is not kept."""
    from dealer_assist.integrity.signing.certificates import holder_of, keep, read_certificate

    manager = station.require_manager(who)
    signer = read_certificate(path, password, station.clock())
    # Recorded first, so that the signer never changes unseen.
    station.record(CertificateChosen(signer.fingerprint, holder_of(signer.certificate)), by=manager)
    keep(signer, station.folder / CASINO_CERTIFICATE)


def drop_certificate(station: Station, who: Credentials | None = None) -> None:
    """The machine signs with its own certificate again."""
    station.record(CertificateChosen("", ""), by=station.require_manager(who))
    (station.folder / CASINO_CERTIFICATE).unlink(missing_ok=True)
