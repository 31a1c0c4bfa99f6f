"""A cell read a second time, from the plain text of its page and not from its table."""

import re
from collections.abc import Iterator

from lazarus.finance.quantities import SCALE_NAMES, currency_of
from lazarus.judge.faults import Fault
from lazarus.judge.proofs.pages import cite, in_sentence, line_of, squeezed, where
from lazarus.store.view import CorpusView
from lazarus.text.stems import stems
from lazarus.values.answer import FindingType
from lazarus.values.facts import Fact

_DIGITS = re.compile(r"\d[\d,]*(?:\.\d+)?|\.\d+")
_YEAR = re.compile(r"(?<![\d,.$])(?:19|20)\d\d(?![\d,.]\d)")
_VALUE = re.compile(r"(?<=\s)[$€£(\s-]*(\d[\d,]*(?:\.\d+)?|[—–])[\s)%]*(?=\s|$)")
_SCALE_MARKS = {
    10**3: r"thousand|000|\$k",
    10**6: r"million|\bm[mn]?\b|mio",
    10**9: r"billion|\bbn?\b",
}
#: How many lines a label may wrap over, away from its figures.
_WRAP = 3


def misreadings(fact: Fact, corpus: CorpusView) -> Iterator[Fault]:
    """Each way in which the page's text fails to show the fact as it was stored."""
    cell, text = fact.cell, corpus.page(fact.sha256, fact.table.page).text
    is_told = in_sentence(fact) and squeezed(cell.printed) in squeezed(text)
    line = line_of(fact, corpus)
    if not (is_told or line):
        yield _fault("bad_citation", "is not on its page", fact, corpus)
    if is_told or cell.tag or not line:  # a sentence's words, or the filer's tag, settle the rest
        return
    digits = _DIGITS.search(cell.printed)
    # Only the digits are compared, since "842.615" may be thousands and "2,19" a fraction.
    number = f"{abs(cell.amount) / cell.scale:f}"
    if _significant(number) != _significant(cell.printed if digits else ""):
        yield _fault("scale", "was not read as its digits and scale say", fact, corpus)
    elif not _has_scale(fact, text, corpus):
        yield _fault("scale", "is under no note that gives its scale", fact, corpus)
    lines = text.splitlines()
    at = lines.index(line)
    wanted = set(stems(cell.label)) - set(stems(" ".join((*cell.parents, fact.table.title))))
    near = set(stems(" ".join(lines[max(0, at - _WRAP) : at + _WRAP])))
    if cell.amount and len((wanted - {"total"}) - near) * 2 > len(stems(cell.label)):
        yield _fault("wrong_line", "does not stand beside its label", fact, corpus)
    if digits and cell.period and _is_under_another_year(fact, digits[0], lines, at):
        yield _fault("period", "stands under another year's heading", fact, corpus)


def _significant(figure: str) -> str:
    digits = re.search(r"\d[\d,. ]*", figure)
    return re.sub(r"\D", "", digits[0]).strip("0") if digits else ""


def _has_scale(fact: Fact, text: str, corpus: CorpusView) -> bool:
    cell, table = fact.cell, fact.table
    words = " ".join((table.scale_note, cell.heading, cell.label, cell.printed, *cell.parents))
    if cell.scale in SCALE_NAMES:
        return bool(re.search(_SCALE_MARKS.get(cell.scale, "trillion"), f"{words} {text}", re.I))
    # A whole amount with no scale at all, on a page that speaks of millions, has likely lost it.
    is_amount = (
        currency_of(cell.unit) == cell.unit and cell.amount == cell.amount.to_integral_value()
    )
    is_noted = re.search(r"(?i)\bin (?:millions|thousands|billions)\b", text)
    return not (
        is_amount
        and cell.amount
        and is_noted
        and not table.scale_note
        and "  " in (line_of(fact, corpus) or "")
    )


def _is_under_another_year(fact: Fact, digits: str, lines: list[str], at: int) -> bool:
    """Where the heading above has as many years as the line has figures, they pair off in order."""
    values = [found[1] for found in _VALUE.finditer(lines[at], max(lines[at].find("  "), 0))]
    headings = (_YEAR.findall(line) for line in reversed(lines[:at]) if "  " in line)
    years = next((found for found in headings if len(found) > 1), [])
    own = _YEAR.findall(fact.cell.heading)
    if len(years) != len(values) or digits not in values or len(own) != 1 or own[0] not in years:
        return False
    return all(year != own[0] for year, value in zip(years, values, strict=True) if value == digits)


def _fault(kind: FindingType, what: str, fact: Fact, corpus: CorpusView) -> Fault:
    message = f"{fact.cell.printed} ({fact.cell.label}, {where(fact, corpus)}) {what}."
    return Fault(kind, message, citations=cite([fact], corpus), search_for=fact.cell.label)
