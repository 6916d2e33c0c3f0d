"""Signing a PDF, and checking that one is still as it was signed."""

import hashlib
import re
import warnings
from pathlib import Path
from typing import NamedTuple

from cryptography import x509

from dealer_assist.integrity.signing.certificates import PdfSigner, fingerprint_of, holder_of
from dealer_assist.text import _

_NOBODY = "NONE"
_MARK = re.compile(rf"SIGNER\s*({_NOBODY}|[0-9A-F]{{4}}(?:-[0-9A-F]{{4}}){{4}})")
_ROOM_BYTES = 2_000
# Loading pyHanko warns of an algorithm that is never used here.
warnings.filterwarnings("ignore", "DSA is deprecated", module="pyhanko")  # Not translated: its own.


class PageSignature(NamedTuple):
    """Who signed it, as far as the file says. Only a fingerprint that is known proves who."""

    fingerprint: str = ""
    holder: str = ""
    fault: str = ""


def signer_mark(fingerprint: str) -> str:
    """The first text that each page draws."""
    return f"SIGNER {fingerprint or _NOBODY}"  # Not translated: `verify` reads it.


def sign_pdf(path: Path, signer: PdfSigner) -> None:
    """In place. With no timestamp and no validation context, pyHanko fetches nothing."""
    # pyHanko takes half a second to import.
    from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
    from pyhanko.sign import fields, signers

    bundle = signer.bundle
    # Not translated: the field's name is for programs.
    terms = signers.PdfSignatureMetadata(
        "Signature", "sha256", certify=True, docmdp_permissions=fields.MDPPerm.NO_CHANGES
    )
    with path.open("r+b") as file:
        signers.sign_pdf(
            IncrementalPdfFileWriter(file),
            terms,
            signers.SimpleSigner.load_pkcs12_data(bundle, other_certs=()),
            # Left to find the size, pyHanko signs twice. The signature is stored as hex.
            bytes_reserved=2 * (len(bundle) + _ROOM_BYTES),
            in_place=True,
        )


def check_signature(path: Path, content: bytes) -> PageSignature | None:
    """None if it has none. The first signature must cover every byte, so a second is a fault."""
    # pypdf is slow to import, and most checks read no PDF.
    from dealer_assist.integrity.evidence.pdf import signed_ranges

    if not (ranges := signed_ranges(path, content)):
        return None
    try:
        start, hole, after, length = min(ranges, key=sum)
        covered = content[:hole] + content[after : after + length]
        stored = re.fullmatch(rb"<([0-9A-Fa-f]+)>", content[hole:after])
        certificate, holds = _open(bytes.fromhex(stored[1].decode() if stored else ""), covered)
        signature = PageSignature(fingerprint_of(certificate), holder_of(certificate))
    except Exception:  # On a malformed signature the libraries raise almost anything.
        return PageSignature(fault=_("The file was rewritten after it was signed."))
    if start or not holds:
        return signature._replace(fault=_("The file was changed after it was signed."))
    if after + length != len(content):
        return signature._replace(fault=_("The file was amended after it was signed."))
    return signature


def _open(stored: bytes, covered: bytes) -> tuple[x509.Certificate, bool]:
    """Only the mathematics is checked. Asking whom to trust could reach the network."""
    from asn1crypto.cms import ContentInfo  # type: ignore[import-untyped]
    from pyhanko.sign.general import extract_certificate_info, extract_signer_info
    from pyhanko.sign.validation.generic_cms import validate_sig_integrity

    signed = ContentInfo.load(stored)["content"]
    info, certificate = extract_signer_info(signed), extract_certificate_info(signed).signer_cert
    digest = hashlib.new(info["digest_algorithm"]["algorithm"].native, covered).digest()
    holds = all(validate_sig_integrity(info, certificate, "data", digest))
    return x509.load_der_x509_certificate(certificate.dump()), holds


def signer_on_page(path: Path, content: bytes) -> str:
    """The fingerprint that the first page names as its signer's, if any."""
    from dealer_assist.integrity.evidence.pdf import text_of

    mark = _MARK.search(text_of(path, content, most_pages=1))
    return mark[1] if mark and mark[1] != _NOBODY else ""
