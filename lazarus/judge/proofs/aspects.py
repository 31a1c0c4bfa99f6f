"""Whether a fact is what a claim says, in each aspect but its line. Unknown agrees with nothing."""

import re
from dataclasses import replace
from decimal import Decimal

from lazarus.corpus.sentences import StatedFigure, basis_of, direction_of
from lazarus.finance.periods import Period, find_periods
from lazarus.finance.quantities import currency_of
from lazarus.judge.claims.vocabulary import FLOWS, NEGATION
from lazarus.judge.proofs.pages import in_sentence
from lazarus.judge.proofs.periods import in_time, same_period
from lazarus.judge.proofs.proof import Proof
from lazarus.judge.proofs.readings import nouns
from lazarus.judge.proofs.subject import Subject
from lazarus.values.facts import Fact

#: A line that can go either way, so that its sign says something.
_TWO_SIDED = re.compile(
    r"income|earning|profit|\bloss|\bgains?\b|\beps\b|margin|equity|deficit|net cash|cash flow"
    r"|activities|ebit|working capital|return on|benefit\)|growth|chang|increase|decrease",
    re.IGNORECASE,
)
_ONE_SIDED = re.compile(
    r"^(?!.*\b(?:before|net income|net earnings|operating income)\b)"
    r".*\b(?:(?:expense|cost|charge|provision|allowance|impairment|(?:re)?payment|expenditure"
    r"|(?:re)?purchase|dividend|addition|acquisition|(?:write|charge).?off)s?|paid|spent|capex)\b(?!\))",
    re.IGNORECASE,
)
_LOSS = re.compile(r"\b(?:los[st]|losses|deficit|used|outflows?|burn\w*|consumed)\b", re.IGNORECASE)
#: "An outflow of", or "using", says which way the figure after it runs, whatever its line.
_LEADS_TO_LOSS = re.compile(rf"(?:{_LOSS.pattern}|\busing)(?: of)?(?: about| \w+ly)? $", re.I)
_RISE = re.compile(r"\b(?:gain|increase|rise|growth)\b", re.IGNORECASE)
_BRACKETED = re.compile(r"\([^()]*\)")
_GROWTH_ROW = re.compile(r"growth|chang|increase|decrease|comparable|same.store|organic", re.I)
_ADJUSTING = re.compile(r"^\W*(?:\w+ )?(?:adjust|exclud)\w+", re.IGNORECASE)
_EITHER_WAY = re.compile(r"\((?:loss(?:es)?|decreases?|deficit)\)", re.IGNORECASE)
_DENIAL = re.compile(r"\b(?:[Nn]o|[Nn]one|not)(?: (?!and |but |was |were )[\w'’-]+){2,12} $")
_AS_OF = re.compile(r"\b(?:[Aa]s of|At) [A-Z]")
_AHEAD = re.compile(r"(?i)\b(?:due|matur|next|coming|within|will|expect|schedul|current)")
_OPPOSED = ({"pre_tax", "after_tax"}, {"restated", "previously_reported"})
_MUST_BE_PRINTED = {"guidance", "constant_currency", "pro_forma"}


def is_comparable(subject: Subject, fact: Fact) -> bool:
    """Whether it is of the claim's period, kind and basis, whatever its value."""
    stated = subject.claim.stated
    return (
        unit_agrees(stated, fact.cell.unit)
        and measure_agrees(stated, fact)
        and basis_agrees(subject, fact)
        and any(is_for(period, fact, subject) for period in subject.periods or [None])
        and not (_is_denied(subject, fact) or _is_only_due(subject, fact))
        and not is_balance_for_flow(subject, fact)
    )


def is_balance_for_flow(subject: Subject, fact: Fact) -> bool:
    """What was spent on an asset, or repaid of a debt, is not its balance or the change in that."""
    claim, cell = subject.claim, fact.cell
    is_held = cell.period and cell.period.months == 0 and currency_of(cell.unit) == cell.unit
    lead = fact.table.lead
    if not is_held or (in_sentence(fact) and (FLOWS.search(lead) or not _AS_OF.search(lead))):
        return False  # a sentence dates an event by its day, too
    return bool(FLOWS.search(claim.sentence, claim.phrase[0], claim.stated.span[0]))


def is_denied(subject: Subject, before: str) -> bool:
    """Whether the words before a filing's figure deny it, as "no customer was over" does."""
    return bool(_DENIAL.search(before)) and not NEGATION.search(subject.claim.sentence)


def _is_denied(subject: Subject, fact: Fact) -> bool:
    return in_sentence(fact) and is_denied(subject, fact.table.lead.partition(fact.cell.printed)[0])


def _is_only_due(subject: Subject, fact: Fact) -> bool:
    """One year of a schedule is not the balance, unless the claim looks ahead."""
    claim, due = subject.claim, fact.cell.due
    said = f"{claim.sentence} {claim.context.lead}"
    return bool(due) and not (str(due)[2:] in said or _AHEAD.search(said))


def unit_agrees(stated: StatedFigure, unit: str) -> bool:
    said = stated.unit
    if said == "percent" or unit == "percent":
        return said == unit or (said, unit) == ("percent", "ratio") or said is None
    if currency_of(said):
        is_whole = not (said or "").endswith("_per_share") or unit.endswith("_per_share")
        return currency_of(said) == currency_of(unit) and is_whole
    return said is None or not currency_of(unit)


def measure_agrees(stated: StatedFigure, fact: Fact) -> bool:
    said, printed = stated.measure or "level", fact.cell.measure or "level"
    if said == printed != "level" and stated.direction and in_sentence(fact):
        return any(map(direction_of, fact.table.lead.split()))  # or it does not say which way
    if said == printed or {said, printed} == {"level", "share"}:
        return True
    if {said, printed} == {"level", "change"} and "added" in stated.line:
        return True
    if {said, printed} == {"level", "change"} and in_sentence(fact):
        # In "increases in pay of $5 million and rent of $2 million", the rent is a change too.
        return bool(
            stated.component
            and stated.direction
            and stated.direction == direction_of(fact.table.lead)
        )
    if said in ("low", "high"):
        return printed == (stated.range_of or "level")
    if printed in ("low", "high"):
        return stated.bound == ("above" if printed == "low" else "below")
    # "Comparable sales" is a rate of growth, whether or not either says so.
    is_rate = fact.cell.unit == "percent" and _GROWTH_ROW.search(
        f"{fact.cell.label} {fact.cell.heading}"
    )
    return bool(is_rate) and {said, printed} == {"level", "growth"}


def basis_agrees(subject: Subject, fact: Fact) -> bool:
    said, printed = set(subject.claim.stated.basis), set(fact.cell.basis or ())
    if fact.table.doubt or any(pair <= said | printed and not pair <= said for pair in _OPPOSED):
        return False
    if "guidance" in printed and "guidance" not in said:
        return False
    if subject.is_as_reported and in_sentence(fact) and _ADJUSTING.search(fact.table.lead):
        return False
    if unsaid := printed - said & {"adjusted", "constant_currency"}:
        labelled = set(basis_of(f"{fact.cell.label} {fact.cell.heading}"))
        if subject.is_as_reported or unsaid & labelled - subject.bases_said:
            return False
    return bool(fact.cell.due) or said & _MUST_BE_PRINTED <= printed


def is_for(period: Period | None, fact: Fact, subject: Subject) -> bool:
    """A figure with no period of its own is only for that of its filing, and only in prose."""
    cell, filing = fact.cell, subject.case.corpus.filing(fact.sha256)
    if period is None:  # an excerpt, which gives none either
        return True
    if cell.due and cell.due == period.fiscal_year:
        return True
    said = subject.claim.stated.period
    if said and said.month and not (said.day or said.months) and in_sentence(fact):
        dates = find_periods(cell.heading or fact.table.lead)
        return any((one.year, one.month) == (said.year, said.month) for one in dates)
    is_later = cell.period and in_time(cell.period) > in_time(subject.periods[0])
    if is_later and in_sentence(fact) and not (said or subject.claim.context.periods):
        return True  # with no date given, it may be what happened after the period ended
    if cell.period:
        is_event = in_sentence(fact) and not cell.period.months and cell.period.end
        is_in_year = period.fiscal_year == cell.period.fiscal_year and not (
            period.months or period.end
        )
        return same_period(period, cell.period) or bool(
            is_event and is_in_year and period.quarter == 4 and not filing.fiscal_quarter
        )
    is_yearly = cell.measure in ("change", "growth") and not filing.fiscal_quarter
    is_alone = is_yearly and len({other.column for other in fact.table.cells}) == 1
    if subject.claim.stated.period and not (in_sentence(fact) or is_alone):
        return False
    own = filing.fiscal_year, filing.fiscal_quarter or 4
    years = {one.year for one in find_periods(fact.table.lead)} if in_sentence(fact) else set()
    is_span = said and (said.months or not said.day)
    is_open = not (said and (years or (is_span and filing.form == "10-Q")))
    is_open = is_open and not (period.months == 3 and filing.form == "10-K")
    return is_open and (not filing.fiscal_year or own == (period.fiscal_year, period.quarter))


def has_value(subject: Subject, proof: Proof, *, unscaled: bool = False) -> bool:
    """Whether the claim's figure is the proof's amount, in size and in sign."""
    stated = subject.claim.stated
    if subject.case.settings.unit_aware:
        is_equal = proof.has_size(stated.quantity, unscaled=unscaled)
    else:
        is_equal = abs(stated.quantity.number) == abs(proof.amount) / proof.facts[0].cell.scale
    if not is_equal:
        return False
    if not nouns(subject.own):  # under "Cash used:", a bare figure is an outflow
        words = f"{stated.line} {subject.claim.context.lead} {subject.inherited}"
        stated = replace(stated, line=words.strip())
    if _LEADS_TO_LOSS.search(subject.claim.sentence, 0, stated.span[0]):
        stated = replace(stated, line=f"{stated.line} loss")
    return sign_agrees(stated, proof)


def sign_agrees(stated: StatedFigure, proof: Proof) -> bool:
    said, amount = stated.amount, proof.amount
    if said * amount >= 0:
        return True
    if stated.measure in ("change", "growth"):
        return said > 0 and not stated.direction
    if proof.working:
        return stated.quantity.bracketed
    cell = proof.facts[0].cell
    label = " ".join((cell.subject, *cell.parents[-1:], cell.label))
    if said < 0:
        # A loss may be printed as a positive figure, and spending may be copied with its brackets.
        return _LOSS.search(_BRACKETED.sub("", label)) is not None and (
            stated.quantity.amount > 0 or not _TWO_SIDED.search(_LOSS.sub("", label))
        )
    is_growth = _GROWTH_ROW.search(cell.label) and stated.direction != "down"
    is_rise = stated.direction == "up" or _RISE.search(stated.line) or is_growth
    if cell.unit == "percent" and is_rise:
        return False
    if _EITHER_WAY.search(cell.label):
        return bool(_LOSS.search(stated.line) or stated.quantity.bracketed)
    is_outgoing = (
        _ONE_SIDED.search(stated.line or cell.label)
        or (_ONE_SIDED.search(cell.label) and not _TWO_SIDED.search(cell.label))
        or _LOSS.search(stated.line)
        or (cell.sense == "inflow" and not _TWO_SIDED.search(stated.line or label))
    )
    return bool(is_outgoing or stated.quantity.bracketed or not _TWO_SIDED.search(label))


def as_named(stated: StatedFigure, earlier: Decimal, later: Decimal) -> tuple[Decimal, Decimal]:
    """A loss or an outflow that is named as such grows when it gets larger."""
    line = stated.line
    is_size = _LOSS.search(line) or _ONE_SIDED.search(line) or not _TWO_SIDED.search(line)
    return (-earlier, -later) if is_size and earlier < 0 and later <= 0 else (earlier, later)
