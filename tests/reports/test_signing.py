"""A report's signature, as `verify` and an ordinary PDF reader see it."""

import json
import os
import shutil
import socket
import stat
import subprocess
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, pkcs12
from pypdf import PdfReader, PdfWriter
from pypdf.annotations import FreeText

from dealer_assist.data_folder import CASINO_CERTIFICATE, MACHINE_CERTIFICATE
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.signing.certificates import PdfSigner, signing_for
from dealer_assist.integrity.signing.signatures import sign_pdf
from dealer_assist.journal.events.house import Paper
from dealer_assist.services.blank_form import write_blank_form
from dealer_assist.services.letterhead import drop_certificate, use_certificate
from dealer_assist.services.reports.printing import write_report
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from tests.reports.reading import Pdf, report
from tests.support import login, play, run

PASSWORD = "pässword of the casino"
YEAR = timedelta(365)


@pytest.fixture
def signer(live, folder):
    play(live)
    return signing_for(folder, live.station.clock()).signer


def checked(path):
    result = run("verify", path, "--json")
    return result.exit_code, json.loads(result.stdout)


def issue(key=None, first=-YEAR * 30, last=YEAR * 30, extensions=()):
    key, now = key or ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Example Casino Ltd")
    builder = x509.CertificateBuilder().subject_name(name).issuer_name(name).serial_number(7)
    builder = builder.not_valid_before(now + first).not_valid_after(now + last)
    for extension in extensions:
        builder = builder.add_extension(extension, critical=False)
    issuer = ec.generate_private_key(ec.SECP256R1())
    return PdfSigner(key, builder.public_key(key.public_key()).sign(issuer, hashes.SHA256()))


def p12(tmp_path, signer):
    path, lock = tmp_path / "casino.pfx", BestAvailableEncryption(PASSWORD.encode())
    path.write_bytes(pkcs12.serialize_key_and_certificates(None, *signer, lock))
    return path


def amend(path):
    writer = PdfWriter(BytesIO(path.read_bytes()), incremental=True)
    writer.add_annotation(0, FreeText(text="We owe you 5,000", rect=(50, 700, 300, 750)))
    writer.write(path)


def edit_a_byte(path):
    content = path.read_bytes()
    assert b"Test Author" in content
    path.write_bytes(content.replace(b"Test Author", b"Best Author"))


def save_again(path):
    PdfWriter(clone_from=BytesIO(path.read_bytes())).write(path)


def strip(path):
    writer = PdfWriter(clone_from=BytesIO(path.read_bytes()))
    for entry in ("/AcroForm", "/Perms"):
        del writer.root_object[entry]
    writer.remove_annotations(None)
    writer.write(path)


def cut_off(path):
    content = path.read_bytes()
    path.write_bytes(content[: content.index(b"%%EOF") + 6])


def sign_again(path):
    cut_off(path)
    sign_pdf(path, issue())


def new_page(path):
    writer, evidence = PdfWriter(), PdfReader(path).attachments["evidence.json"][0]
    writer.add_blank_page(595, 842)
    writer.add_attachment("evidence.json", evidence)
    writer.write(path)


@pytest.mark.parametrize("kind", ["round", "day"])
def test_a_report_is_signed_and_names_its_signer(signer, folder, kind):
    pdf = report(folder, kind)
    assert all(f"SIGNER {signer.fingerprint}" in page for page in pdf.pages)
    status, answer = checked(pdf.path)
    named = {"fingerprint": signer.fingerprint, "holder": "Example Casino", "intact": True}
    assert (status, answer["signer"], answer["notes"]) == (0, named, [])
    assert (answer["hand"] is None) == (kind == "day")
    assert signer.fingerprint in run("verify", pdf.path).stdout


def test_any_change_after_signing_fails(signer, folder, tmp_path):
    changes = {
        amend: "amended after it was signed",
        edit_a_byte: "changed after it was signed",
        save_again: "after it was signed",
        strip: "its signature is gone",
        cut_off: "its signature is gone",
        sign_again: "it has another signature",
    }
    for kind, more in (("day", {}), ("round", {new_page: "its signature is gone"})):
        original = report(folder, kind).path
        for change, words in (changes | more).items():
            change(path := shutil.copy(original, tmp_path / "changed.pdf"))
            status, answer = checked(path)
            assert (status, answer["ok"], answer["hand"]) == (1, False, None), change
            assert words in answer["findings"][0]["message"], change


def test_pdfsig_accepts_the_signature_and_sees_a_change(signer, live, folder, tmp_path):
    if not shutil.which("pdfsig"):
        stop = pytest.fail if os.environ.get("DEALER_ASSIST_TEST_PDFSIG") else pytest.skip
        stop("poppler's pdfsig is not installed.")

    def pdfsig(path):
        command = ["pdfsig", "-nocert", "-no-ocsp", path]
        return subprocess.run(command, capture_output=True, text=True).stdout

    write_blank_form(folder, tmp_path / "form.pdf", live.station.house.rules, Paper.A4)
    machines = report(folder, "round").path
    casinos = p12(tmp_path, issue(rsa.generate_private_key(65537, 2048)))
    use_certificate(live.station, casinos, PASSWORD, login("Mara"))
    for path in (tmp_path / "form.pdf", machines, second := report(folder, "day").path):
        told = pdfsig(path)
        assert "Signature is Valid" in told and "- Total document signed" in told
    edit_a_byte(machines)
    assert "Digest Mismatch" in pdfsig(machines)
    amend(second)
    assert "Not total document signed" in pdfsig(second)


def test_a_folder_with_no_key_prints_unsigned_and_gains_no_key(signer, folder):
    shutil.rmtree(folder / "keys")
    hand, day = report(folder, "round"), report(folder, "day")
    assert "Unsigned" in hand and "Unsigned" in day and not (folder / "keys").exists()
    status, answer = checked(hand.path)
    assert (status, answer["signer"]) == (0, None) and "not signed" in answer["notes"][0]
    assert json.loads(hand.reader.attachments["evidence.json"][0])["dealer_assist_evidence"] == 1
    assert run("verify", day.path).exit_code == 2


def test_a_spoilt_certificate_is_made_again_with_the_same_fingerprint(signer, folder):
    (folder / MACHINE_CERTIFICATE).write_bytes(b"spoilt")
    assert checked(report(folder, "day").path)[1]["signer"]["fingerprint"] == signer.fingerprint


def test_the_casinos_certificate_signs_and_its_secrets_stay_here(signer, live, folder, tmp_path):
    own = issue()
    with pytest.raises(Refusal):
        use_certificate(live.station, p12(tmp_path, own), PASSWORD)
    use_certificate(live.station, p12(tmp_path, own), PASSWORD, login("Mara"))
    told = checked(report(folder, "round").path)[1]["signer"]
    assert (told["fingerprint"], told["holder"]) == (own.fingerprint, "Example Casino Ltd")
    assert os.name == "nt" or stat.S_IMODE((folder / CASINO_CERTIFICATE).stat().st_mode) == 0o600

    assert run("backup", tmp_path / "copies", "--data", folder).exit_code == 0
    secret = own.key.private_numbers().private_value.to_bytes(32)
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert [path for path in files if secret in files[path]] == [folder / CASINO_CERTIFICATE]
    assert not any(PASSWORD.encode() in content for content in files.values())

    drop_certificate(live.station, login("Mara"))
    assert signer.fingerprint in report(folder, "day")
    listed = report(folder, "exceptions")
    assert f"certificate of Example Casino Ltd, {own.fingerprint}. Mara" in listed
    assert "the machine's own certificate again. Mara" in listed


ONLY_ENCRYPTING = x509.KeyUsage(False, False, True, *[False] * 6)
BAD_CERTIFICATES = {
    "expired on": lambda: issue(last=-YEAR * 20),
    "not valid until": lambda: issue(first=YEAR * 20),
    "not issued for signing": lambda: issue(extensions=[ONLY_ENCRYPTING]),
    "need an RSA key": lambda: issue(ed25519.Ed25519PrivateKey.generate()),
    "its private key": lambda: issue()._replace(key=None),
}


def test_a_certificate_that_cannot_sign_is_refused_with_its_cause(live, folder, tmp_path):
    def refused(words, path, password=PASSWORD):
        with pytest.raises(Refusal, match=words) as refusal:
            use_certificate(live.station, path, password, login("Mara"))
        assert password not in refusal.value.message
        assert not (folder / CASINO_CERTIFICATE).exists()

    for words, make in BAD_CERTIFICATES.items():
        refused(words, p12(tmp_path, make()))
    refused("password is wrong", p12(tmp_path, issue()), "another one")
    refused("Cannot read", tmp_path / "none.p12")
    refused("is not a .p12", folder / "journal.db")


def test_a_certificate_that_expires_later_warns_and_stops_no_printing(signer, live, tmp_path):
    use_certificate(live.station, p12(tmp_path, issue(last=YEAR * 10)), PASSWORD, login("Mara"))
    later, path = int((datetime.now(UTC) + YEAR * 11).timestamp() * 1000), tmp_path / "late.pdf"
    request = ReportRequest(ReportKind.ROUND)
    warning = write_report(live.station.folder, request, path, "A", clock=lambda: later)
    assert "The casino's certificate is not used. The certificate expired on" in warning
    assert signer.fingerprint in Pdf(path) and checked(path)[0] == 0


def test_signing_and_checking_ask_no_server(signer, live, folder, tmp_path, monkeypatch):
    """The certificate names a server of this test's own, for its issuer and its revocation."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        where = x509.UniformResourceIdentifier(f"http://127.0.0.1:{server.getsockname()[1]}/")
        ways = (
            x509.AuthorityInformationAccessOID.OCSP,
            x509.AuthorityInformationAccessOID.CA_ISSUERS,
        )
        extensions = [
            x509.AuthorityInformationAccess([x509.AccessDescription(way, where) for way in ways]),
            x509.CRLDistributionPoints([x509.DistributionPoint([where], None, None, None)]),
        ]
        looked_up = []
        monkeypatch.setattr(socket, "getaddrinfo", lambda *name, **options: looked_up.append(name))
        own = issue(extensions=extensions)
        use_certificate(live.station, p12(tmp_path, own), PASSWORD, login("Mara"))
        status, answer = checked(report(folder, "round").path)
        assert (status, answer["signer"]["fingerprint"], looked_up) == (0, own.fingerprint, [])
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
