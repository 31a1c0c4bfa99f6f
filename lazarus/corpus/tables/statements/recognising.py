"""Which tables are the registrant's own statements, and not their look-alikes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from lazarus.corpus.tables.layout.captions import introduces
from lazarus.corpus.tables.layout.drafts import Draft
from lazarus.corpus.tables.periods.headings import read_wording
from lazarus.corpus.tables.periods.roll_forwards import mark_of
from lazarus.corpus.tables.statements.entities import (
    basis_of,
    is_on_cover,
    named_co_registrant,
    names_over,
    other_company,
)
from lazarus.corpus.tables.statements.tagged import find_by_tags
from lazarus.corpus.tables.statements.titles import KINDS, Title, find_title
from lazarus.corpus.tables.vocabulary import words
from lazarus.values.facts import Statement
from lazarus.values.filing import Identity

_CONTENTS, _ENDINGS, _OPENINGS, _PROOFS = map(words, ("contents", "endings", "openings", "proofs"))
_BY_ROWS: tuple[Statement, ...] = ("cash_flow", "balance", "income")
_LEAST_ROWS = 8
_EQUITY_ACCOUNTS = ("paid.in|common|ordinary|share capital", "retained|deficit", "total|equity")
#: In characters of labels. No statement has more, and the proofs take the square of their text.
_LONGEST_ROWS = 10_000
_NET_INCOME = words("checks")["net_income"]
_REVENUE = re.compile(r"revenue|sales|premium", re.IGNORECASE)
_NOTE = re.compile(r"\bnote \d|\bnotes to\b", re.IGNORECASE)
_DISCUSSION = re.compile(r"discussion|selected", re.IGNORECASE)
#: The statements are printed together, within this many pages of one another.
_TOGETHER = 6
#: These are nobody's statements.
_LOOK_ALIKES = {"pro forma", "guarantor", "investee"}


@dataclass(slots=True)
class _Candidate:
    kind: Statement
    #: "" where it is known only by its rows.
    title: str
    parts: list[Draft]
    #: Its place among all of the filing's tables.
    place: int
    #: Whether the name over it is not that on the cover, though it is taken for the registrant's.
    misnamed: bool = False

    @property
    def page(self) -> int:
        return self.parts[0].page

    @property
    def rows(self) -> list[str]:
        return [item.text for part in self.parts for item in part.items]

    def is_near(self, other: "_Candidate") -> bool:
        """Counted in tables too, since a file may have pages of any length."""
        return abs(other.page - self.page) <= _TOGETHER and abs(other.place - self.place) <= 14

    def has(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, self.rows))


def classify(drafts: Sequence[Draft], sections: Mapping[int, str], identity: Identity) -> None:
    """Set the title, the statement and the entity of each draft."""
    for draft in drafts:
        draft.title = draft.heading
        section = sections.get(draft.page, "")
        draft.entity = named_co_registrant(draft, identity) or basis_of(draft, section)
    candidates = [found for found in _candidates(drafts) if found.has(_CONTENTS[found.kind])]
    firsts = [candidate.parts[0] for candidate in candidates]
    for candidate, first in zip(candidates, firsts, strict=True):
        entity = first.entity or other_company(first, firsts, identity)
        names = () if entity else names_over(first)
        candidate.misnamed = bool(names) and not any(is_on_cover(n, identity) for n in names)
        for part in candidate.parts:
            part.title, part.entity = candidate.title or part.title, entity
    _adopt_misspelt(candidates, identity)
    for entity in {candidate.parts[0].entity for candidate in candidates} - _LOOK_ALIKES:
        _name_statements([c for c in candidates if c.parts[0].entity == entity], sections)
    find_by_tags([draft for draft in drafts if not draft.entity])


def _adopt_misspelt(candidates: Sequence[_Candidate], identity: Identity) -> None:
    """A statement that the registrant lacks is its own, if the name over it has only a misprint."""
    own = {candidate.kind for candidate in candidates if not candidate.parts[0].entity}
    for candidate in candidates:
        names = (candidate.parts[0].entity.lower(), (identity.company or "").lower())
        if own and candidate.kind not in own and SequenceMatcher(None, *names).ratio() > 0.93:
            for part in candidate.parts:
                part.entity = ""


def _name_statements(own: Sequence[_Candidate], sections: Mapping[int, str]) -> None:
    """Mark the best of one entity's candidates of each kind."""
    chosen = {kind: _choose(kind, own, sections) for kind in KINDS}
    # Some filers have one statement, of comprehensive income, that starts from revenue.
    single = [found for found in chosen["comprehensive_income"] if found.has(_ENDINGS["income"])]
    separate = (found for found in chosen["income"] if "results" not in found.title.lower())
    if single and not any(map(single[0].is_near, separate)):
        chosen["income"] = single
    for kind in reversed(KINDS):
        for part in (part for candidate in chosen[kind] for part in candidate.parts):
            part.statement = kind


def _candidates(drafts: Sequence[Draft]) -> list[_Candidate]:
    found: list[_Candidate] = []
    for place, (before, draft) in enumerate(zip([None, *drafts], drafts, strict=False)):
        corner = draft.corner[:2] if draft.has_header else ()
        title = find_title([*corner, *draft.caption.headlines])
        kind = _kind_by_rows(drafts[place : place + 2])
        # The nearest title may be the last line of an index to the statements.
        if title and kind and not any(_CONTENTS[title.kind].search(i.text) for i in draft.items):
            title = None
        last = found[-1] if found and found[-1].parts[-1] is before else None
        if last and (title or kind in (None, last.kind)) and _extends(last, draft, title):
            last.parts.append(draft)
        elif title:
            found.append(_Candidate(*title, [draft], place))
        elif kind:
            found.append(_Candidate(kind, "", [draft], place))
    return found


def _kind_by_rows(drafts: Sequence[Draft]) -> Statement | None:
    """The statement that the first draft begins, though its title is lost. The next may end it."""
    first = drafts[0]
    if _is_of_equity(first):
        return "equity"
    if len(first.items) < 4 or len(first.columns) > 6 or _announced(first.caption.sentence):
        return None
    parts = [draft for draft in drafts if draft.headings == first.headings or draft is first]
    own, rows = (
        " | ".join(item.text for draft in some for item in draft.items) for some in ([first], parts)
    )
    for kind in (kind for kind in _BY_ROWS if _OPENINGS[kind].search(own[:400])):
        if _PROOFS[kind].search(own if kind == "income" else rows, 0, _LONGEST_ROWS):
            return kind if kind == "income" or rows.count(" | ") >= _LEAST_ROWS else None
    return None


def _is_of_equity(draft: Draft) -> bool:
    """Whether its columns are the accounts of equity, and its rows run from balance to balance."""
    columns = " | ".join(draft.headings).lower()
    has_accounts = all(re.search(words, columns) for words in _EQUITY_ACCOUNTS)
    balances = (label for label in draft.labels.values() if mark_of(label.text))
    return has_accounts and len(list(balances)) > 1 and not _announced(draft.caption.sentence)


def _announced(sentence: str) -> bool:
    """A statement is not introduced by a sentence, as an extract from it is."""
    return bool(sentence) and introduces(sentence) and len(sentence) < 600


def _extends(candidate: _Candidate, draft: Draft, title: Title | None) -> bool:
    last = candidate.parts[-1]
    if not draft.adjacent:
        return False
    if candidate.kind == "income" and candidate.has(_NET_INCOME) and _starts_again(draft):
        return False
    if title:
        names = names_over(draft)
        same = title.kind == candidate.kind and names in ([], names_over(candidate.parts[0]))
        rows = {label.text for label in draft.labels.values()}
        fresh = len(rows.difference(candidate.rows)) > 0.6 * len(rows)
        return same and draft.entity == last.entity and (fresh or candidate.kind == "equity")
    ended = candidate.has(_ENDINGS[candidate.kind])
    if ended and candidate.kind == "balance":
        return False  # the assets of consolidated VIEs, under the same labels
    if candidate.kind == "equity":
        return draft.continues is last or draft.headings == last.headings
    if not ended and draft.headings == last.headings and candidate.kind == "balance":
        return not _announced(draft.caption.sentence)
    if draft.headings != last.headings or draft.caption.has_prose:
        return False
    return not ended or (draft.continues is last and not _is_footnote(draft))


def _starts_again(draft: Draft) -> bool:
    """Whether it opens with revenue, as the account of one line of business does."""
    return any(_REVENUE.search(item.text) for item in draft.items[:2])


def _is_footnote(draft: Draft) -> bool:
    """Whether a table breaks down a line of the statement above it, under the same labels."""
    return any(re.match(r"\(?(?:\d|[a-z])\)|\*", line) for line in draft.caption.lines)


def _choose(
    kind: Statement, candidates: Sequence[_Candidate], sections: Mapping[int, str]
) -> list[_Candidate]:
    """The best candidate, with any twin beside it, as when a quarter and a year each have one."""
    rivals = [
        c for c in candidates if c.kind == kind and (c.title or _kinds_near(c, candidates) > 1)
    ]
    if not rivals:
        return []
    best = max(rivals, key=lambda rival: _merit(rival, candidates, sections.get(rival.page, "")))
    return [rival for rival in rivals if rival is best or _is_twin(rival, best)]


def _kinds_near(candidate: _Candidate, candidates: Sequence[_Candidate]) -> int:
    """How many kinds of statement stand near it, with its own."""
    return len({other.kind for other in candidates if candidate.is_near(other)})


def _merit(candidate: _Candidate, candidates: Sequence[_Candidate], section: str) -> float:
    first, title = candidate.parts[0], candidate.title.lower()
    in_notes = _NOTE.search(section) or any(map(_NOTE.match, first.caption.headlines))
    return (
        _kinds_near(candidate, candidates)
        + ("consolidated" in title)
        + ("statement" in title or "balance" in title)
        + first.leads_page
        + min(len(candidate.rows), 12) / 6
        - 1.25 * candidate.misnamed
        - 1.5 * bool(in_notes or _DISCUSSION.search(section))
    )


def _is_twin(rival: _Candidate, best: _Candidate) -> bool:
    if rival.title != best.title or abs(rival.page - best.page) > 2 or not rival.is_near(best):
        return False
    periods = [set(map(read_wording, found.parts[0].headings)) for found in (rival, best)]
    return periods[0].isdisjoint(periods[1])
