"""Which tables are the registrant's own statements, and whose the look-alikes are."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from lazarus.corpus.tables.dates import is_only_time
from lazarus.corpus.tables.drafts import Draft, is_sentence
from lazarus.corpus.tables.scale import read_scale
from lazarus.corpus.tables.vocabulary import alternatives, words
from lazarus.values.facts import Statement
from lazarus.values.filing import Identity, Page

_KINDS: tuple[Statement, ...] = get_args(Statement)
_SOURCES = alternatives("titles")
_TITLES = {kind: re.compile(f"{_SOURCES[kind]}{_SOURCES['qualifier']}*$") for kind in _KINDS}
_QUALIFIERS = re.compile(f"{_SOURCES['qualifier']}*")
_CONTENTS, _ENDINGS, _ENTITIES, _COMPANY = map(
    words, ("contents", "endings", "entities", "company")
)
_TRAILER = re.compile(
    r"\b(?:for (?:the|each|fiscal|years?)|(?:fiscal )?years? ended|as (?:of|at)|at [a-z]+ \d|(?:three|six|nine|twelve) months"
    r"|(?:dollars |amounts )?in (?:millions|thousands)|december \d).*|\((?!loss|income|deficit|earnings)[^()]*\)?"
)
_NOTE = re.compile(r"\bnote \d|\bnotes to\b", re.IGNORECASE)
#: The statements are printed together, within this many pages of one another.
_TOGETHER = 5


@dataclass(slots=True)
class _Candidate:
    kind: Statement
    title: str
    parts: list[Draft] = field(default_factory=list)

    @property
    def page(self) -> int:
        return self.parts[0].page

    def has(self, pattern: re.Pattern[str]) -> bool:
        return any(
            pattern.search(text)
            for part in self.parts
            for label in part.labels.values()
            for text in (label.text, *label.parents)
        )


def classify(drafts: Sequence[Draft], pages: Mapping[int, Page], identity: Identity) -> None:
    """Set the title, the statement and the entity of each draft."""
    for draft in drafts:
        draft.title = draft.heading
        draft.entity = _entity(draft, pages.get(draft.page))
    candidates = [found for found in _candidates(drafts) if found.has(_CONTENTS[found.kind])]
    for candidate in candidates:
        entity = candidate.parts[0].entity or _other_company(candidate, candidates[0], identity)
        for part in candidate.parts:
            part.title, part.entity = candidate.title, entity
    own = [candidate for candidate in candidates if not candidate.parts[0].entity]
    chosen = {kind: _choose(kind, own, pages) for kind in _KINDS}
    if not chosen["income"]:
        # Some filers have one statement, of comprehensive income, that starts from revenue.
        chosen["income"] = [c for c in chosen["comprehensive_income"] if c.has(_ENDINGS["income"])]
    for kind in reversed(_KINDS):
        for part in (part for candidate in chosen[kind] for part in candidate.parts):
            part.statement = kind


def _titled(draft: Draft) -> tuple[Statement, str] | None:
    lines = [*draft.corner[:2], *draft.headlines]
    # A long title may wrap.
    wrapped = [f"{upper} {lower}" for lower, upper in zip(lines, lines[1:], strict=False)]
    for line in (*(cell for line in lines for cell in line.split("  ")), *wrapped):
        letters = re.sub(r"[^a-z]", "", _TRAILER.sub("", line.lower()))
        for kind in _KINDS:
            found = _TITLES[kind].search(letters)
            if found and _may_precede(letters[: found.start()], found[0]):
                return kind, line
    return None


def _may_precede(before: str, title: str) -> bool:
    """Whether only qualifiers, or a company's name and then qualifiers, come before a title."""
    if title.startswith(("results", "financial")) and "statement" not in title:
        return before.endswith("consolidated") and bool(_QUALIFIERS.fullmatch(before))
    if _QUALIFIERS.fullmatch(before):
        return True
    return bool(
        re.search(
            r"(?:inc|corporation|company|subsidiaries|companies|plc|ltd|llc|co|corp)(?:unaudited|condensed|consolidated)+$",
            before,
        )
    )


def _candidates(drafts: Sequence[Draft]) -> list[_Candidate]:
    found: list[_Candidate] = []
    for before, draft in zip([None, *drafts], drafts, strict=False):
        open_ = found[-1] if found and found[-1].parts[-1] is before else None
        titled = _titled(draft)
        if titled and draft.continues and draft.corner is draft.continues.corner:
            titled = None
        if open_ and _extends(open_, draft, titled):
            open_.parts.append(draft)
        elif titled:
            found.append(_Candidate(*titled, [draft]))
    return found


def _extends(candidate: _Candidate, draft: Draft, titled: tuple[Statement, str] | None) -> bool:
    last = candidate.parts[-1]
    if draft.page - last.page > 1:
        return False
    ended = candidate.has(_ENDINGS[candidate.kind])
    if titled:
        same = titled[0] == candidate.kind and _names(draft) in ([], _names(candidate.parts[0]))
        return same and (not ended or "continued" in " ".join(draft.above).lower())
    same_columns = [c.heading for c in draft.columns] == [c.heading for c in last.columns]
    if draft.page == last.page and candidate.kind == "balance" and ended:
        return False  # the assets of consolidated VIEs, under the same labels
    if draft.page == last.page:
        return draft.continues is last and (same_columns or candidate.kind == "equity")
    return not ended and same_columns and not any(map(is_sentence, draft.above))


def _choose(
    kind: Statement, candidates: Sequence[_Candidate], pages: Mapping[int, Page]
) -> list[_Candidate]:
    """The best candidate, with any twin beside it, as when a quarter and a year have a page each."""

    def merit(candidate: _Candidate) -> float:
        near = {c.kind for c in candidates if abs(c.page - candidate.page) <= _TOGETHER}
        page = pages.get(candidate.page)
        in_notes = bool(page and _NOTE.search(page.section)) or any(
            _NOTE.match(line) for line in candidate.parts[0].above
        )
        rows = sum(len(part.labels) for part in candidate.parts)
        return (
            len(near)
            + ("consolidated" in candidate.title.lower())
            + ("statement" in candidate.title.lower() or kind == "balance")
            + candidate.parts[0].leads_page
            + min(rows, 12) / 6
            - 1.5 * in_notes
        )

    rivals = [candidate for candidate in candidates if candidate.kind == kind]
    if not rivals:
        return []
    best = max(rivals, key=merit)
    return [
        rival
        for rival in rivals
        if rival is best
        or (
            rival.title == best.title
            and abs(rival.page - best.page) <= 2
            and not _same_columns(rival, best)
        )
    ]


def _same_columns(one: _Candidate, other: _Candidate) -> bool:
    headings = [[column.heading for column in found.parts[0].columns] for found in (one, other)]
    return headings[0] == headings[1] and one.kind != "equity"


def _entity(draft: Draft, page: Page | None) -> str:
    nearby = [*draft.corner, *draft.headlines, draft.lead, draft.title]
    for name, pattern in _ENTITIES.items():
        if any(pattern.search(text) for text in nearby):
            return name
    note = page.section.rpartition(">")[2] if page else ""
    for name in ("parent only", "guarantor"):
        if _ENTITIES[name].search(note) and draft.leads_page:
            return name
    return draft.continues.entity if draft.continues else ""


def _names(draft: Draft) -> list[str]:
    return [
        line
        for line in draft.headlines
        if _COMPANY["suffix"].search(line)
        and not re.search(r"statement|balance sheet|form 10|\||\d{2}|\bsee\b", line, re.IGNORECASE)
        and not is_only_time(line)
        and not read_scale(line).note
    ]


def _core(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", _COMPANY["filler"].sub("", name.lower()))


def _other_company(candidate: _Candidate, first: _Candidate, identity: Identity) -> str:
    """The name over a statement, if it is neither the registrant's nor that over the first one."""
    names = _names(candidate.parts[0])
    own = {_core(name) for name in (identity.company or "", *identity.aliases) if name}
    if not names or any(_core(name) in own for name in names):
        return ""
    first_names = {_core(name) for name in _names(first.parts[0])}
    return "" if not first_names or _core(names[0]) in first_names else names[0]
