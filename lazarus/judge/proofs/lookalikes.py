"""Rows that have a claim's words and its value, and yet are about something else."""

import re
from operator import attrgetter

from lazarus.analyst.choosing.aspects import is_tax_effect
from lazarus.analyst.choosing.statements import is_in
from lazarus.finance.concepts import Concept
from lazarus.judge.claims.vocabulary import unexplained
from lazarus.judge.faults import Fault
from lazarus.judge.proofs import findings
from lazarus.judge.proofs.aspects import has_value
from lazarus.judge.proofs.pages import in_sentence
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.subject import Subject
from lazarus.retrieval.facts.index import BENIGN, NEUTRAL, TURNING, head_of, stems_in, tail_of
from lazarus.text.words import label_key
from lazarus.values.facts import Fact

_ONE_TERM = re.compile(r"(?i)\b(?:current|noncurrent|(?:long|short)[- ]term)\b")


def is_lookalike(subject: Subject, fact: Fact) -> bool:
    """Whether the claim says less than it would take to mean this fact, rival or no rival."""
    if _stands_in_for_the_whole(subject, fact) or _is_of_another_kind(subject, fact):
        return True
    if in_sentence(fact):
        return False
    if _is_one_term(subject, fact) or _is_one_column(subject, fact):
        return True
    if is_tax_effect(subject.own, fact) and "tax" not in stems_in(_said(subject)):
        return True
    is_other = _lacks_head(subject, fact) or _is_extended(subject, fact)
    return is_other and not _is_the_line(subject, fact)


def fault_of_lookalike(subject: Subject, fact: Fact) -> Fault:
    face = subject.on_face
    if face and is_overruled(subject, fact):
        return findings.contradiction(subject, Proof.printed(face))
    return findings.near_miss(subject, fact, "wrong_line")


def is_overruled(subject: Subject, fact: Fact) -> bool:
    """Whether the statements have a row of its name, and the text says nothing but that name."""
    face = subject.on_face
    if not (face and face.cell.amount and subject.is_definite) or _other_words(subject):
        return False
    differing = stems_in(fact.cell.label) ^ stems_in(face.cell.label)
    return differing <= NEUTRAL - {"net"} and _stands_in_for_the_whole(subject, fact)


def _stands_in_for_the_whole(subject: Subject, fact: Fact) -> bool:
    """A note may print "Total assets" of a joint venture. The text must then say whose they are."""
    face, cell, table = subject.on_face, fact.cell, fact.table
    if not face or subject.claim.is_change or has_value(subject, Proof.printed(face)):
        return False
    is_alike = table.statement == face.table.statement or _is_the_line(subject, fact)
    if table.statement and (is_alike or "cash" in stems_in(face.cell.label)):
        return False  # restated, with the minority's share, or with a business that is for sale
    around = cell.subject, *cell.parents, cell.label, cell.heading, table.title, table.lead
    words = _other_words(subject)
    return words.isdisjoint(unexplained(" ".join(around)))


def _is_the_line(subject: Subject, fact: Fact) -> bool:
    concept, cell = subject.own.measure, fact.cell
    label, parents = label_key(cell.label), [*map(label_key, cell.parents)]
    return isinstance(concept, Concept) and concept.rank(label, parents) is not None


def _is_of_another_kind(subject: Subject, fact: Fact) -> bool:
    """ "Fees were" does not give accrued fees, though "it owed fees of" may."""
    claim, cell, concept = subject.claim, fact.cell, subject.own.measure
    if claim.is_change or _is_the_line(subject, fact):
        return False
    is_plain = bool(concept and is_in(cell.unit, concept.unit)) and not _other_words(subject)
    path = label_key(cell.label), [] if in_sentence(fact) else [*map(label_key, cell.parents)]
    if is_plain and isinstance(concept, Concept) and concept.rules_out(*path):
        return True
    said = _said(subject)
    if stems_in(cell.label) & TURNING <= stems_in(said):
        return False
    return is_plain or not unexplained(said, cell.label, *claim.context.names)


def _is_one_term(subject: Subject, fact: Fact) -> bool:
    """The long-term part of lease liabilities is not all of them."""
    concept = subject.own.measure
    is_split = isinstance(concept, Concept) and concept.both_terms
    return bool(
        is_split and _ONE_TERM.search(fact.cell.label) and not _ONE_TERM.search(_said(subject))
    )


def _is_one_column(subject: Subject, fact: Fact) -> bool:
    """A row's words alone mean its total, and not the part of it in one column."""
    cell, claim = fact.cell, subject.claim
    if not cell.members or stems_in(" ".join(cell.members)) & stems_in(_said(subject)) - NEUTRAL:
        return False
    place = attrgetter("row", "period", "unit", "measure")
    totals = (one for one in fact.table.cells if not one.members and place(one) == place(cell))
    known = cell.label, *cell.parents, *claim.context.names
    is_bare = not unexplained(f"{claim.sentence} {claim.context.lead} {subject.case.text}", *known)
    return is_bare and any(total.amount != cell.amount for total in totals)


def _lacks_head(subject: Subject, fact: Fact) -> bool:
    """ "Goodwill was" does not give the impairment of goodwill, though "wrote off" may."""
    head, claim = head_of(fact.cell.label), subject.claim
    if claim.is_change or not (head and claim.clause) or _is_whole_without_head(subject, fact):
        return False
    is_absent = head.isdisjoint(stems_in(_said(subject)))
    words = f"{claim.own_words} {subject.case.text}"
    return is_absent and not unexplained(words, fact.cell.label, *claim.context.names)


def _is_whole_without_head(subject: Subject, fact: Fact) -> bool:
    """ "Provision for income taxes" and "Income taxes" are one line of the catalogue."""
    named, label = subject.case.catalogue.named, fact.cell.label
    line = named(label_key(label))
    return line is not None and line is named(label_key(tail_of(label)))


def _is_extended(subject: Subject, fact: Fact) -> bool:
    """ "Accumulated depreciation" is not depreciation, even where the statements lack that."""
    concept, label, case = subject.own.measure, fact.cell.label, subject.case
    if not (isinstance(concept, Concept) and concept.statement) or subject.is_narrowed:
        return False
    if subject.on_statement(subject.own, case.corpus.filing(fact.sha256), lambda _: True):
        return False
    own = stems_in(" ".join(word.text for word in subject.own.words if word.measure)) - NEUTRAL
    is_other = case.catalogue.named(label_key(label)) not in (None, concept)
    printed, said = stems_in(label), stems_in(_said(subject))
    return bool(own & printed) and (is_other or not printed <= said | NEUTRAL | BENIGN)


def _said(subject: Subject) -> str:
    claim, context = subject.claim, subject.claim.context
    around = context.before, context.lead, *context.topics, *context.headings
    return " ; ".join((claim.sentence, *around, subject.case.text))


def _other_words(subject: Subject) -> set[str]:
    """What it and its context say besides the company and the line."""
    line = (word.text for one in subject.lines for word in one.words if word.measure)
    return unexplained(_said(subject), *subject.claim.context.names, *line)
