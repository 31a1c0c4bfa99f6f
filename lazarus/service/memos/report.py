"""What was found in a memo: how many claims hold, and what is wrong with the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Literal

from lazarus.values.answer import Claim, ClaimStatus, Finding, Verification
from lazarus.values.base import Frozen

Outcome = Literal["proved", "contradicted", "unsupported", "unchecked"]

_OUTCOMES: dict[ClaimStatus, Outcome] = {
    "printed": "proved",
    "derived": "proved",
    "entailed": "proved",
    "contradicted": "contradicted",
    "unsupported": "unsupported",
}


class Tally(Frozen):
    """How many claims had each outcome."""

    proved: int = 0
    contradicted: int = 0
    unsupported: int = 0
    #: Headings, opinions and method, which no filing could prove.
    unchecked: int = 0

    def __str__(self) -> str:
        return (
            f"{self.proved} proved, {self.contradicted} contradicted, "
            f"{self.unsupported} unsupported, {self.unchecked} not checked"
        )


class MemoCheck(Verification):
    #: The memo as Markdown. The spans of claims and findings are places in this.
    text: str
    summary: Tally


def outcome_of(claim: Claim) -> Outcome:
    return _OUTCOMES.get(claim.status, "unchecked")


def tally(claims: Sequence[Claim]) -> Tally:
    return Tally.model_validate(Counter(map(outcome_of, claims)))


def memo_check(text: str, verification: Verification) -> MemoCheck:
    return MemoCheck(text=text, summary=tally(verification.claims), **dict(verification))


def reasons_for(claim: Claim, findings: Sequence[Finding]) -> list[str]:
    return [finding.message for finding in findings if claim.span and finding.span == claim.span]


def memo_lines(check: MemoCheck) -> Iterator[str]:
    """For a terminal: each claim in the memo's order with its source or its fault, then a tally."""
    for claim in sorted(check.claims, key=lambda claim: claim.span or (0, 0)):
        outcome = outcome_of(claim)
        is_fault = outcome in ("contradicted", "unsupported")
        source = "".join(f"  ({c.document}, page {c.page})" for c in claim.citations[:1])
        status = claim.status.upper() if is_fault else claim.status
        yield f"{status:13}{_in_context(claim, check.text)}{'' if is_fault else source}"
        yield from (f"{'':13}{reason}" for reason in reasons_for(claim, check.findings))
    spans = {claim.span for claim in check.claims if claim.span}
    yield from (finding.message for finding in check.findings if finding.span not in spans)
    yield from (f"Note: {note}" for note in check.notes)
    yield f"\n{check.verdict.upper()}: {check.summary}"
    yield f"Audit trail: lazarus audit show {check.id}"


def _in_context(claim: Claim, text: str) -> str:
    """A bare figure means little, so it follows the words before it on its line."""
    is_figure = len(claim.text.split()) <= 3 and any(map(str.isdigit, claim.text))
    if not (claim.span and is_figure) or claim.status == "heading":
        return shorten(claim.text, 160)
    start = claim.span[0]
    lead = text[text.rfind("\n", 0, start) + 1 : start].rpartition(". ")[2].replace("*", "").split()
    return " ".join([*(["…"] if len(lead) > 8 else []), *lead[-8:], f"[{claim.text}]"])
