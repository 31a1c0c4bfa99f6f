"""Doubts about a row that is taken for a whole line of the catalogue.

Where a company does not print the line, the nearest row has no rival, and ranks as if it were sure.
"""

import re
from collections.abc import Iterator

from lazarus.corpus.tables.periods.roll_forwards import mark_of
from lazarus.finance.catalogue import Catalogue
from lazarus.finance.concepts import Concept
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import BENIGN, NEUTRAL, stems_in
from lazarus.retrieval.facts.ranker import RankedFact
from lazarus.text.words import label_key

_AFTER_NAME = re.compile(r"(?i)(?:,| (?:on|from|of|for) ).*")
_DRAWN = re.compile(r"(?i)borrow|outstanding|drawn")


def stand_in_doubts(best: RankedFact, line: Line, catalogue: Catalogue) -> Iterator[str]:
    measure, fact, features = line.measure, best.fact, best.match.features
    if measure is None:
        return
    is_net = "unasked_net" in features and not fact.table.statement
    if measure.key == "OperatingIncomeLoss" and is_net:
        yield "it is a net result, which may be after interest and tax"
    if line.narrowing:
        return
    if (
        measure.key == "LineOfCredit"
        and best.row.in_sentence
        and not _DRAWN.search(fact.cell.label)
    ):
        yield "it may be the size of the facility, and not what is drawn"
    concept = measure if isinstance(measure, Concept) else None
    is_at_home = bool(concept and concept.statement and fact.table.statement == concept.statement)
    if concept and _is_another_line(best, concept, catalogue):
        yield "the catalogue has such a row as another line"
    elif measure.unit == "usd" and _adds_to_name(best, is_at_home=is_at_home):
        yield "its label adds to the name of the line"
    elif concept and concept.statement == "balance" and _is_under_a_part(best):
        yield "its heading may make it only a part of the line"


def _is_another_line(best: RankedFact, concept: Concept, catalogue: Catalogue) -> bool:
    """ "Net income" may stand under "Other income", and is no less the net income."""
    cell = best.fact.cell
    label, parents = label_key(cell.label), [*map(label_key, cell.parents)]
    if concept.rules_out(label, () if best.row.in_sentence else parents):
        return True
    is_other = catalogue.named(label) not in (None, concept)
    return is_other and bool(best.fact.table.statement) and concept.rank(label, parents) is None


def _adds_to_name(best: RankedFact, *, is_at_home: bool) -> bool:
    label, surplus = best.fact.cell.label, best.match.surplus
    if "catalogue_label" in best.match.features or mark_of(label):
        return False
    # On its own statement or in a sentence, what follows the name says where all of it came from.
    name = _AFTER_NAME.sub("", label) if is_at_home or best.row.in_sentence else label
    own = stems_in(label) - NEUTRAL
    return bool(stems_in(name) & surplus - BENIGN or (own and own <= surplus))


def _is_under_a_part(best: RankedFact) -> bool:
    """A note prints the inventory of a business that is for sale under just that name."""
    is_whole = best.fact.table.statement or "balance sheet" in " ".join(best.row.parents).lower()
    return "surplus_parent" in best.match.features and not (is_whole or best.row.in_sentence)
