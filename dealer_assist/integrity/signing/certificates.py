"""Who signs a data folder's PDFs: the casino's certificate, or else one that the machine makes."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, pkcs12

from dealer_assist.data_folder import CASINO_CERTIFICATE, MACHINE_CERTIFICATE, own_journals
from dealer_assist.files import whole_file
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import key_fingerprint, key_path, load_key
from dealer_assist.text import _
from dealer_assist.text.dates import day_text

_LARGEST_FILE_BYTES = 1_000_000
_LONGEST_NAME_BYTES = 64
_FEWEST_RSA_BITS = 2048
# A wrong clock must not be able to spoil the machine's certificate.
_ALWAYS = datetime(2020, 1, 1, tzinfo=UTC), datetime(2099, 12, 31, tzinfo=UTC)
_UNREADABLE = (ValueError, TypeError, UnsupportedAlgorithm, x509.InvalidVersion)


class PdfSigner(NamedTuple):
    key: ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey
    certificate: x509.Certificate
    issuers: tuple[x509.Certificate, ...] = ()

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self.certificate)

    @property
    def bundle(self) -> bytes:
        """As a .p12 file with no password."""
        return pkcs12.serialize_key_and_certificates(None, *self, NoEncryption())


class Signing(NamedTuple):
    signer: PdfSigner | None
    """None in a folder with no key, such as a backup."""
    warning: str = ""


def fingerprint_of(certificate: x509.Certificate) -> str:
    """Of its key, so that it outlasts a certificate that is renewed or made again."""
    info = serialization.PublicFormat.SubjectPublicKeyInfo
    return key_fingerprint(certificate.public_key().public_bytes(Encoding.DER, info).hex())


def holder_of(certificate: x509.Certificate) -> str:
    names = certificate.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)
    return str(names[0].value) if names else certificate.subject.rfc4514_string()


def signing_for(folder: Path, now_ms: int) -> Signing:
    """A fault in the casino's certificate never stops a printing."""
    warning = ""
    with suppress(OSError):
        if (folder / CASINO_CERTIFICATE).exists():
            try:
                return Signing(read_certificate(folder / CASINO_CERTIFICATE, "", now_ms))
            except Refusal as refusal:
                text = _("The casino's certificate is not used. {cause} See Settings.")
                warning = text.format(cause=refusal)
    with suppress(Refusal):
        return Signing(read_certificate(folder / MACHINE_CERTIFICATE, ""), warning)
    signer = _machine_signer(folder)
    # On a disk that cannot be written it is made each time, with the same fingerprint.
    with suppress(Refusal):
        if signer:
            keep(signer, folder / MACHINE_CERTIFICATE)
    return Signing(signer, warning)


def keep(signer: PdfSigner, path: Path) -> None:
    with whole_file(path) as scratch:
        scratch.touch(mode=0o600)
        scratch.write_bytes(signer.bundle)


def read_certificate(path: Path, password: str, now_ms: int | None = None) -> PdfSigner:
    """From a .p12 or .pfx file. With `now_ms`, it must be valid then."""
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE_BYTES + 1)
    except OSError as error:
        text = _("Cannot read {path}: {cause}.")
        raise _refusal(text.format(path=path, cause=error.strerror)) from error
    # Every such file is one ASN.1 sequence, which begins with version 3.
    if len(content) > _LARGEST_FILE_BYTES or b"\x02\x01\x03\x30" not in content[:10]:
        text = _("{name} is not a .p12 or .pfx file, which holds a certificate with its key.")
        raise _refusal(text.format(name=path.name))
    try:
        key, certificate, issuers = pkcs12.load_key_and_certificates(
            content, password.encode() or None
        )
        if key is None or certificate is None:
            text = _("{name} does not hold both a certificate and its private key.")
            raise _refusal(text.format(name=path.name))
        _check_use(certificate, now_ms)
    except _UNREADABLE:
        text = _("The password is wrong, or {name} is damaged.")
        raise _refusal(text.format(name=path.name)) from None
    if isinstance(key, ec.EllipticCurvePrivateKey) or (
        isinstance(key, rsa.RSAPrivateKey) and key.key_size >= _FEWEST_RSA_BITS
    ):
        return PdfSigner(key, certificate, tuple(issuers))
    raise _refusal(_("PDF readers need an RSA key of 2,048 bits or more, or an ECDSA key."))


def _check_use(certificate: x509.Certificate, now_ms: int | None) -> None:
    first, last = certificate.not_valid_before_utc, certificate.not_valid_after_utc
    if now_ms is not None and now_ms > last.timestamp() * 1000:
        raise _refusal(_("The certificate expired on {day}.").format(day=day_text(last.date())))
    if now_ms is not None and now_ms < first.timestamp() * 1000:
        text = _("The certificate is not valid until {day}.")
        raise _refusal(text.format(day=day_text(first.date())))
    with suppress(x509.ExtensionNotFound):
        use = certificate.extensions.get_extension_for_class(x509.KeyUsage).value
        if not (use.digital_signature or use.content_commitment):
            raise _refusal(_("The certificate was not issued for signing."))


def _machine_signer(folder: Path) -> PdfSigner | None:
    """Its key follows from a journal's, so two windows that both make it first agree."""
    for path in own_journals(folder):
        with suppress(Refusal), Journal.read(path) as journal:
            sealing = load_key(key_path(path, journal.id), journal.identity.public_key)
            # 31 bytes are always below the order of the curve.
            secret = HKDF(hashes.SHA256(), 31, None, b"dealer-assist pdf 1")
            number = int.from_bytes(secret.derive(sealing.private_bytes_raw())) + 1
            key = ec.derive_private_key(number, ec.SECP256R1())
            casino = House.load(journal).settings.casino
            # Not translated: the certificate is kept, and is the same whoever prints first.
            training = " (training)" if journal.identity.training else ""
            return PdfSigner(key, _self_signed(key, f"{casino}{training}"))
    return None


def _self_signed(key: ec.EllipticCurvePrivateKey, holder: str) -> x509.Certificate:
    short = holder.encode(errors="ignore")[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, short or "Dealer Assist")])
    only_signing = x509.KeyUsage(True, True, *[False] * 7)
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(_ALWAYS[0])
        .not_valid_after(_ALWAYS[1])
        .add_extension(only_signing, critical=True)
        .sign(key, hashes.SHA256())
    )


def _refusal(message: str) -> Refusal:
    return Refusal("bad_certificate", message)
