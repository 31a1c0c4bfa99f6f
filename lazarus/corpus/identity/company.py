"""Whose filing it is: what its tags, cover, certifications, auditor and running heads say."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lazarus.corpus.identity.aliases import former_names
from lazarus.corpus.identity.cover_names import (
    captioned_names,
    is_form_wording,
    uncaptioned_names,
)
from lazarus.corpus.identity.names import (
    ENDS_AS_A_COMPANY,
    GENERIC,
    HAS_A_LEGAL_FORM,
    are_alike,
    entity_key,
    name_key,
    rejoined,
    squash,
    without_state,
)
from lazarus.corpus.identity.spelling import NAME, OPENING, is_used_as_a_name, spelt_as_in
from lazarus.corpus.identity.witnesses import Consensus, Witness, said, weigh
from lazarus.values.filing import Page

#: The tags and a captioned name are the filer's own word. It takes all the others to match one.
_STATED = 3
_CERTIFIED = re.compile(
    r"(?:eport on|reviewed this) Form \d\d-[KQF]T?(?:/A)? (?:for [^;\n]{,60}? )?"
    r"of ([^;(\n]{2,80}?)\s*[;(]"
)
_AUDITED = (
    re.compile(
        rf"(?:holders|owners|Directors|HOLDERS|DIRECTORS)(?: of| OF)?\s+({NAME})(?=:|\n| and)"
    ),
    re.compile(rf"balance sheets? of ({NAME})"),
)
_AUDITORS_REPORT = re.compile(r"[Ww]e have (?:audited|reviewed) the ")
_COMBINED = re.compile(r"report combines the [^\n]{,120}? of ([^\n]{,300})")
_SUBSIDIARIES = re.compile(r",? (?:and|&) (?:its |consolidated )*subsidiar.*", re.IGNORECASE)
#: A name at the top of fewer pages is that of an exhibit's party or a note's subject.
_RUNNING = 3


def find_company(
    cover: str, pages: Sequence[Page], body: str, tagged: str | None, *, periodic: bool
) -> Consensus[str]:
    """The first registrant, spelt as the filing's own sentences spell it.

    Only a `periodic` report is expected to agree with itself: others carry a target's statements.
    """
    stated = [_cover_witness(cover, body), Witness("the tags", said(tagged), _STATED)]
    heard = [witness for witness in stated if witness.says]
    inside = _inner_witnesses(pages, body) if periodic or not heard else []
    if heard:
        # A subsidiary that files with its parent, or an old name, is no disagreement.
        first = heard[0].says[0]
        own = [*captioned_names(cover), *former_names(first, cover, body)]
        inside = [w for w in inside if not _names_only(w, own, but=first)]
    found = weigh("company", [*heard, *inside], are_alike)
    if not found.value and not found.dispute:
        found = Consensus(next(iter((*captioned_names(cover), *_commonest(_audited(body)))), None))
    return replace(found, value=found.value and spelt_as_in(without_state(found.value), body))


def self_named(pages: Sequence[Page], body: str) -> str | None:
    """The company of a document that has no cover."""
    name = weigh("company", _inner_witnesses(pages, body), are_alike).value
    name = name or next(iter(_commonest(_audited(body))), None)
    return name and spelt_as_in(name, body)


def find_co_registrants(company: str, cover: str, body: str) -> tuple[str, ...]:
    """The other names above a caption, and those on the cover that the filing says are filers."""
    filers = squash(" ".join((*_CERTIFIED.findall(body), *_COMBINED.findall(body[:OPENING]))))
    confirmed = [name for name in uncaptioned_names(cover) if squash(name) in filers]
    names = {entity_key(company): company}
    for name in filter(ENDS_AS_A_COMPANY.match, (*captioned_names(cover), *confirmed)):
        # "ACME" and "Acme Corp" are one, but "Acme, Inc." and "Acme, L.P." are two.
        if HAS_A_LEGAL_FORM.match(name) or name_key(name) != name_key(company):
            names.setdefault(entity_key(name), name)
    return tuple(spelt_as_in(name, body) for name in tuple(names.values())[1:])


def _cover_witness(cover: str, body: str) -> Witness[str]:
    for names, weight in ((captioned_names(cover)[:1], _STATED), (uncaptioned_names(cover), 1)):
        # Where the name is only a logo, the line above its caption is a stray word or a slogan.
        proper = [n for n in names if ENDS_AS_A_COMPANY.match(n) or is_used_as_a_name(n, body)]
        if proper:
            return Witness("the cover", tuple(proper), weight)
    return Witness("the cover", ())


def _inner_witnesses(pages: Sequence[Page], body: str) -> list[Witness[str]]:
    reports = (
        body[max(0, m.start() - 400) : m.end() + 250] for m in _AUDITORS_REPORT.finditer(body)
    )
    return [
        Witness("the certifications", _commonest(_CERTIFIED.findall(body))),
        Witness("the auditor's report", _commonest(_audited("\n".join(reports)))),
        Witness("the running heads", _commonest(_running_heads(pages), least=_RUNNING)),
    ]


def _names_only(witness: Witness[str], own: Sequence[str], *, but: str) -> bool:
    """Whether the witness names one of the filer's other names, and not its first."""
    if any(are_alike(name, but) for name in witness.says):
        return False
    return any(are_alike(name, other) for name in witness.says for other in own)


def _audited(text: str) -> list[str]:
    return [name for pattern in _AUDITED for name in pattern.findall(text)]


def _running_heads(pages: Sequence[Page]) -> Iterator[str]:
    for page in pages:
        top = [line for line in rejoined(page.text[:300]).split("\n") if line][:3]
        lines = {_SUBSIDIARIES.sub("", line) for line in top}
        yield from sorted(line for line in lines if len(line) < 80 and HAS_A_LEGAL_FORM.match(line))


def _commonest(printed: Iterable[str], least: int = 1) -> tuple[str, ...]:
    """The owners "of" a plant or a venture are named in the same words, but less often."""
    names = [
        name
        for name in (_SUBSIDIARIES.sub("", text).strip(" ,") for text in printed)
        if not (name.islower() or GENERIC.fullmatch(squash(name)) or is_form_wording(name))
    ]
    spelt = {name_key(name): name for name in reversed(names)}
    counted = Counter(map(name_key, names)).most_common()
    return tuple(spelt[key] for key, count in counted if count >= least)
