"""What a check reports."""

from dataclasses import dataclass

from lazarus.values.answer import Citation, Finding, FindingType, Value

_LONGEST_EXCERPT = 90


@dataclass(frozen=True, slots=True)
class Fault:
    type: FindingType
    message: str
    #: True where the filings say otherwise; False where they only fail to say the same.
    contradicts: bool = False
    expected: Value | None = None
    citations: tuple[Citation, ...] = ()
    search_for: str = ""
    #: Where the claim at fault stands in the text as it was written.
    span: tuple[int, int] | None = None

    def as_finding(self) -> Finding:
        return Finding(
            type=self.type,
            message=self.message,
            expected=self.expected,
            citations=self.citations,
            search_for=self.search_for,
            span=self.span,
        )


def excerpt(text: str) -> str:
    """A piece of someone's text, short enough to quote in a message."""
    words = " ".join(text.split())
    return f"“{words}”" if len(words) <= _LONGEST_EXCERPT else f"“{words[:_LONGEST_EXCERPT]}…”"
