"""An answer without its Markdown and LaTeX, and the way back to the text as it was written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Edit = tuple[int, int, str]

_REWRITES = tuple(
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"\r|[\u200b-\u200f\u2060\ufeff\u00ad]", ""),
        (r"\{,\}", ","),
        (r"\$\$|\\[\[\]()]|\\(?:left|right|displaystyle|[Bb]igg?)\b|\\(?:begin|end)\{\w+\*?\}", ""),
        (
            r"(?<!\\)\$(?=\\|[A-Za-z](?![A-Za-z]?\)))|(?<=[\d}%])\$(?!\s?\d)|&(?=\s?(?:=|\\approx))",
            "",
        ),
        (r"\\(?:times|cdot)\b", "*"),
        (r"\\div\b", "/"),
        (r"\\approx\b", "≈"),
        (r"\\\\", "\n"),
        (r"\\[,;:! ]|\\q?quad\b|&nbsp;|[\u00a0\t]", " "),
        (r"\\(?=[$%&_#*])", ""),
        (r"\*\*+(?!\s?\()|(?<!\w)__|__(?!\w)|`+|</?(?:b|i|em|strong|u)>|^#{1,6} ", ""),
        (r"(?<![\w)%] )(?<![\w)%])\*(?=[\w$])|(?<=[\w%.])\*(?=[\s.,;:]|$)(?! ?[\d($])", ""),
        (r"(?<=\S) {2,}", " "),
    )
)
_BRACE = re.compile(r"\\([a-z]+)\s?\{|[{}]")


@dataclass(frozen=True)
class Plain:
    text: str
    #: For each character, its place in the text as written.
    origins: tuple[int, ...]

    def written_span(self, span: tuple[int, int]) -> tuple[int, int]:
        return self.origins[span[0]], self.origins[span[1] - 1] + 1

    def edited(self, edits: Iterable[Edit]) -> "Plain":
        pieces: list[str] = []
        origins: list[int] = []
        at = 0
        for start, end, new in edits:
            pieces += self.text[at:start], new
            origins += *self.origins[at:start], *[self.origins[start]] * len(new)
            at = end
        if not pieces:
            return self
        return Plain("".join(pieces) + self.text[at:], (*origins, *self.origins[at:]))


def to_plain(written: str) -> Plain:
    """Fractions become `{{a}/{b}}`: round brackets would turn a lone figure negative."""
    plain = Plain(written, tuple(range(len(written))))
    for pattern, new in _REWRITES[:2]:
        plain = plain.edited((*found.span(), new) for found in pattern.finditer(plain.text))
    plain = plain.edited(_unwrap_commands(plain.text))
    for pattern, new in _REWRITES[2:]:
        plain = plain.edited((*found.span(), new) for found in pattern.finditer(plain.text))
    return plain


def _unwrap_commands(text: str) -> Iterator[Edit]:
    closers: list[str] = []
    denominator_next = False
    for found in _BRACE.finditer(text):
        command = found[1] or ""
        if found[0] == "}":
            closer = closers.pop() if closers else "}"
            denominator_next = closer == "}/"
            yield (*found.span(), closer)
        elif command.endswith("frac"):
            closers.append("}/")
            yield (*found.span(), "{{")
        elif command in ("", "begin", "end"):
            closers.append("}}" if denominator_next else "}")
            denominator_next = False
        else:
            closers.append("")
            yield (*found.span(), "")
