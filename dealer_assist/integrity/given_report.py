"""Checking a report that someone hands over: its signature, and any evidence attached to it."""

from pathlib import Path
from typing import NamedTuple

from dealer_assist.integrity.evidence.reading import (
    attached_evidence,
    is_bare_evidence,
    no_evidence,
    read_given,
)
from dealer_assist.integrity.result import Finding, Kind, Result
from dealer_assist.integrity.scope import HandEvidence
from dealer_assist.integrity.signing.signatures import (
    PageSignature,
    check_signature,
    signer_on_page,
)
from dealer_assist.integrity.verify import verify
from dealer_assist.integrity.wording import evidence_headline
from dealer_assist.text import _


class ReportCheck(NamedTuple):
    headline: str
    result: Result
    signature: PageSignature | None = None


def check_report(path: Path) -> ReportCheck:
    """A file with neither a signature nor evidence is refused."""
    content = read_given(path)
    if is_bare_evidence(path, content):
        return _unsigned(
            verify(HandEvidence(content)),
            _("This is the evidence alone, so no page was checked. Compare it with the page."),
        )
    signature = check_signature(path, content)
    if signature and signature.fault:
        return _not_as_issued(signature.fault, signature)
    evidence = attached_evidence(path, content)
    result = Result() if evidence is None else verify(HandEvidence(evidence))
    named = {signer_on_page(path, content), result.hand.evidence.signer if result.hand else ""}
    if others := named - {"", signature.fingerprint if signature else ""}:
        text = (
            _("The report says that {signer} signed it, but it has another signature.")
            if signature
            else _("The report says that {signer} signed it, but its signature is gone.")
        )
        return _not_as_issued(text.format(signer=min(others)), signature)
    if evidence is not None and signature:
        return ReportCheck(evidence_headline(result), result, signature)
    if signature:
        headline = _("Signature verified: the file has not changed since it was signed.")
        return ReportCheck(headline, result, signature)
    if evidence is None:
        raise no_evidence(path)
    note = _(
        "The printed page is not signed, so compare it with these lines. Release 1 signed no "
        "PDF, and nor does a folder with no key."
    )
    return _unsigned(result, note)


def _unsigned(result: Result, note: str) -> ReportCheck:
    return ReportCheck(evidence_headline(result), result._replace(notes=[note]))


def _not_as_issued(fault: str, signature: PageSignature | None) -> ReportCheck:
    headline = _("NOT VERIFIED: this file is not as it was issued.")
    return ReportCheck(headline, Result(lost=[Finding(Kind.FILE, fault)]), signature)
