"""Doubts about a row that is taken for a line which it may not be.

Where a company does not print the line, the nearest row has no rival, and ranks as if it were sure.
"""

import re
from collections.abc import Iterator

from lazarus.corpus.tables.periods.roll_forwards import mark_of
from lazarus.finance.catalogue import Catalogue, Measure
from lazarus.finance.concepts import Concept
from lazarus.question.subject import Line
from lazarus.retrieval.facts.index import BENIGN, NEUTRAL, TURNING, stems_in
from lazarus.retrieval.facts.ranker import RankedFact
from lazarus.text.words import label_key

_AFTER_NAME = re.compile(r"(?i)(?:,| (?:on|from|of|for) ).*")
_DRAWN = re.compile(r"(?i)borrow|outstanding|drawn")


def stand_in_doubts(best: RankedFact, line: Line, catalogue: Catalogue) -> Iterator[str]:
    measure, features = line.measure, best.match.features
    if "catalogue_label" not in features and best.match.surplus & TURNING:
        yield "a word of its label makes it a figure of another kind"
    if measure is None:
        return
    is_net = "unasked_net" in features and not best.fact.table.statement
    if measure.key == "OperatingIncomeLoss" and is_net:
        yield "it is a net result, which may be after interest and tax"
    if not line.narrowing:
        yield from _for_the_whole(best, measure, catalogue)
    elif "in_total" in features and all(word.is_basis for word in line.narrowing):
        yield "it only stands near the line that was asked for"


def _for_the_whole(best: RankedFact, measure: Measure, catalogue: Catalogue) -> Iterator[str]:
    label, home = best.fact.cell.label, measure.statement if isinstance(measure, Concept) else None
    if measure.key == "LineOfCredit" and best.row.in_sentence and not _DRAWN.search(label):
        yield "it may be the size of the facility, and not what is drawn"
    elif isinstance(measure, Concept) and _is_another_line(best, measure, catalogue):
        yield "the catalogue has such a row as another line"
    elif measure.unit == "usd" and _adds_to_name(best, home):
        yield "its label adds to the name of the line"
    elif home == "balance" and _is_under_a_part(best):
        yield "its heading may make it only a part of the line"


def _is_another_line(best: RankedFact, concept: Concept, catalogue: Catalogue) -> bool:
    """ "Net income" may stand under "Other income", and is no less the net income."""
    cell = best.fact.cell
    label, parents = label_key(cell.label), [*map(label_key, cell.parents)]
    if concept.rules_out(label, () if best.row.in_sentence else parents):
        return True
    is_other = catalogue.named(label) not in (None, concept)
    return is_other and bool(best.fact.table.statement) and concept.rank(label, parents) is None


def _adds_to_name(best: RankedFact, home: str | None) -> bool:
    label, surplus = best.fact.cell.label, best.match.surplus
    if "catalogue_label" in best.match.features or mark_of(label):
        return False
    # On its own statement or in a sentence, what follows the name says where all of it came from.
    is_at_home = home is not None and best.fact.table.statement == home
    name = _AFTER_NAME.sub("", label) if is_at_home or best.row.in_sentence else label
    own = stems_in(label) - NEUTRAL
    return bool(stems_in(name) & surplus - BENIGN or (own and own <= surplus))


def _is_under_a_part(best: RankedFact) -> bool:
    """A note prints the inventory of a business that is for sale under just that name."""
    is_whole = best.fact.table.statement or "balance sheet" in " ".join(best.row.parents).lower()
    return "surplus_parent" in best.match.features and not (is_whole or best.row.in_sentence)
