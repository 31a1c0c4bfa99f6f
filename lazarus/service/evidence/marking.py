"""A checked text as HTML, with each claim marked by its outcome and linked to its source."""

import re
from collections.abc import Sequence
from itertools import groupby

from markdown_it import MarkdownIt
from markupsafe import Markup

from lazarus.service.memos.report import outcome_of, reasons_for
from lazarus.values.answer import Claim, Finding

#: Private characters carry the claims' places through the Markdown renderer.
_OPEN, _START, _CLOSE = "\ue000", "\ue001", "\ue002"
_OPENING = re.compile(rf"{_OPEN}(\d+){_START}")
_PRIVATE = re.compile(f"[{_OPEN}{_START}{_CLOSE}]")
#: A mark goes inside these, or they would no longer be Markdown.
_MARKS = re.compile(r"(\s*(?:[#>]+\s|[-*+]\s)?[\s*_]*)(.*?)([\s*_]*)", re.DOTALL)
#: The text is a stranger's, so it may bring no HTML, link or picture into the page.
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["heading", "lheading", "list", "table", "blockquote", "emphasis", "escape", "newline", "hr"]
)


def marked_up(text: str, claims: Sequence[Claim], findings: Sequence[Finding]) -> Markup:
    """Links lead to `#SHA256-PAGE` or, for a claim with no source, to `#claim-NUMBER`."""

    def link(found: re.Match[str]) -> str:
        number = int(found[1])
        claim = claims[number]
        sources = (f"{source.sha256}-{source.page}" for source in claim.citations)
        title = " ".join([f"{claim.status.capitalize()}.", *reasons_for(claim, findings)])
        target = next(sources, f"claim-{number}")
        return Markup('<a class="claim {}" href="#{}" title="{}">').format(
            outcome_of(claim), target, title
        )

    page = _MARKDOWN.render(_with_places(_PRIVATE.sub("\ufffd", text), claims))
    return Markup(_OPENING.sub(link, page.replace(_CLOSE, "</a>")))


def _with_places(text: str, claims: Sequence[Claim]) -> str:
    """A figure inside a clause is a claim of its own, so each character goes to the shortest."""
    owners: list[int | None] = [None] * len(text)
    spans = {n: c.span for n, c in enumerate(claims) if c.span and c.status != "heading"}
    for number, (start, end) in sorted(spans.items(), key=lambda item: item[1][0] - item[1][1]):
        owners[start:end] = [number] * (end - start)
    pieces = []
    for owner, run in groupby(zip(owners, text, strict=False), key=lambda pair: pair[0]):
        words = "".join(character for _, character in run)
        if owner is not None and (found := _MARKS.fullmatch(words)) and found[2]:
            words = f"{found[1]}{_OPEN}{owner}{_START}{found[2]}{_CLOSE}{found[3]}"
        pieces.append(words)
    return "".join(pieces)
