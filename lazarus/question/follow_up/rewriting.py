"""What a follow-up leaves out is taken from the question before it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lazarus.question.follow_up.periods import COMPARED, with_dates
from lazarus.question.follow_up.turns import Run, Turn, members_of
from lazarus.question.request import Request
from lazarus.question.subject import OVER_TIME, Across, Arithmetic, Line
from lazarus.question.tokens import BREAKDOWNS, Span, Token, has
from lazarus.store.view import CorpusView
from lazarus.text.function_words import AUXILIARIES, PREPOSITIONS

Read = Callable[[str, CorpusView], Request]
Edit = tuple[Span, str]
_THINGS, _OWNERS, _SUBJECTS = ("that", "this", "those"), ("its", "their"), ("it", "they", "them")
_MOVES = ("change", "growth", "up", "down", "improve", "worsen")
_COMPARING = ("versus", "higher", "lower", "better", "worse", "faster", "slower")
_UNITS = ("currency", "thousands", "millions", "billions", "percent", "points", "basis_points")
#: What joining two wordings leaves over.
_STUTTER = re.compile(r"\b(the|on|in) (?=\1\b)|\bthe (?=FY\d|Q\d FY)| (?=[?,])", re.IGNORECASE)
#: Words that a fragment needs only to join it to the question before.
_JOINING = frozenset({"and", "so", "then", "but", "just", "only", "what", "how", "about", "same"})


def standing_alone(question: str, earlier: str, corpus: CorpusView, read: Read) -> str:
    """`earlier` stands alone already. A question that needs nothing from it comes back as it is."""
    before = read(_without_remarks(read(earlier, corpus)), corpus)
    text = with_dates(question, before)
    members = members_of(before, corpus)
    own = [filing for company in before.scope.companies for filing in company.filings]
    now = read(text, corpus)
    named = Turn(now, members)
    if own and not any(t.value.filings and not named.tables_of([t]) for t in named.of("company")):
        # Among the earlier company's filings alone, a segment's name is not taken for a company's.
        corpus = corpus.only(own)
        now = read(text, corpus)
    if start := Turn(now, members).start:
        now = read(text[start:], corpus)
    pair = _Pair(Turn(now, members), Turn(before, members), lambda line: read(line, corpus))
    if not (pair.now.tokens and pair.before.tokens) or pair.stands_alone:
        return question
    text = " ".join((pair.completed() if pair.is_sentence else pair.substituted()).split())
    return _STUTTER.sub("", text)


def _without_remarks(request: Request) -> str:
    """With the company and the period that only a remark names."""
    text = " ".join(request.focus.split())
    for link, role in (("for", "company"), ("in", "period")):
        named = [token for token in request.tokens if token.role == role]
        if named and not any(request.focus[t.start : t.end].strip() for t in named):
            text = f"{text.rstrip(' ?.')} {link} {_bare(named[0])}?"
    return text


@dataclass(frozen=True)
class _Pair:
    now: Turn
    before: Turn
    read: Callable[[str], Request]

    @cached_property
    def pronoun(self) -> Token | None:
        found = (t for t in self.now.tokens if t.key in (*_THINGS, *_OWNERS, *_SUBJECTS))
        return next(found, None)

    @property
    def stands_alone(self) -> bool:
        now = self.now
        is_joined = now.request.tokens[0].key in _JOINING and not now.is_sentence
        is_dated = now.of("period", "latest") or not self.before.of("period")
        is_open = is_joined or (now.request.tokens[0].key == "and" and not is_dated)
        is_screen = now.of("which") and not self.before.of("company") and now.words
        return bool((now.of("company") or is_screen) and now.words) and not (
            is_open or self.pronoun
        )

    @property
    def is_sentence(self) -> bool:
        """False for one that only names what to put into the earlier question."""
        now = self.now
        if now.request.asks_why or now.request.guidance or now.of("margin"):
            return True
        if not (now.is_sentence or self.pronoun or now.is_actual):
            return bool(now.of("company") and now.of(*_COMPARING))
        asks_amount = not (now.words or now.operations or self.pronoun) and now.of("figure")
        is_of_it = self.pronoun and any(
            t.key == "of" and t.end + 1 == self.pronoun.start for t in now.tokens
        )
        is_object = self.pronoun and self.pronoun.key not in _OWNERS and not now.of(*BREAKDOWNS)
        is_other = now.measure and (now.is_sentence or is_object or not self.before.is_plain)
        is_guided = self.before.request.guidance and not (now.of("spend", "paid") or now.is_actual)
        is_level = (now.is_sentence or now.is_actual) and not (self.before.is_plain or is_guided)
        return bool(now.operations or is_of_it or is_other or (is_level and not asks_amount))

    # What the two say together

    @cached_property
    def company(self) -> str:
        return _listed(self.now.of("company") or self.before.of("company"))

    @cached_property
    def period(self) -> str:
        """The earlier one. Of a change, that is the period in which it ends."""
        dates = self.before.of("period")
        if dates and (_is_over_time(self.before.request) or self.now.request.asks_why):
            last = max(dates, key=lambda token: (token.value.year, token.value.quarter or 4))
            return f"FY{last.value.through}" if last.value.through else _the(self.before, last)
        return " and ".join(_the(self.before, date) for date in dates)

    @cached_property
    def edits(self) -> list[Edit]:
        """What turns the earlier line into the one that is now meant."""
        now, before = self.now, self.before
        if not before.words:
            return []
        if varied := self._variant():
            return [varied]
        part, measure = now.part, now.measure
        # Beside a measure that the catalogue knows, other words stand where a part's name would.
        is_known = has(before.measure, "measure")
        narrowing = [token for token in before.measure if is_known and token.role != "measure"]
        if is_known and (narrowing or before.part) and not (part or has(measure, "measure")):
            part, measure = measure, []
        elif not (is_known or before.part or measure or now.tables_of(part)):
            part, measure = ([], part) if now.written(part).isupper() else (part, [])  # "and RPO?"
        old_part = self._replaced_part(part, [] if measure else narrowing)
        first = (before.words[0].start,) * 2
        old_measure = [token for token in before.measure if token not in old_part]
        edits = _swap(before, old_measure, now.written(measure), first)
        edits += _swap(before, old_part, now.written(part), first)
        edits += _swap(
            before,
            before.basis,
            now.written(now.basis),
            (_start(before.measure or before.words),) * 2,
        )
        if now.is_whole:
            kinds = before.of(*BREAKDOWNS) if not before.request.each_part else []
            edits += [(_with_link(before, run), "") for run in before.runs([*before.part, *kinds])]
        if now.is_as_reported and not now.basis:
            edits += [(_span(run), "") for run in before.runs(before.basis)]
        return edits

    def _replaced_part(self, part: Run, narrowing: Run) -> Run:
        """After "same-store sales in Boston", "Miami" replaces the name and nothing else."""
        before = self.before
        tables = self.now.tables_of(part)

        def likeness(run: Run) -> tuple[bool, bool]:
            return run[-1].is_name == part[-1].is_name, bool(tables & before.tables_of(run))

        runs = [*before.runs(before.part), *before.runs(narrowing)] if part else []
        best = max(runs, key=likeness, default=[])
        return best if best and (any(likeness(best)) or best[-1].is_name) else []

    def _variant(self) -> Edit | None:
        """After "diluted EPS", "basic" is "basic EPS"; after "return on assets", "on equity"."""
        now, before = self.now, self.before
        said = [
            t for t in now.tokens if t in now.measure or t.role == "hint" or t.key in PREPOSITIONS
        ]
        said = [token for token in said if token.key != "about"]
        if not (said and before.measure) or now.part or now.basis:
            return None
        span = _span(before.measure)
        old, new = before.request.text[slice(*span)].split(), now.written(said).split()
        is_named = has(said, "measure") and new[0].lower() not in PREPOSITIONS
        if is_named or len(old) > 6 or all(word.lower() in PREPOSITIONS for word in new):
            return None
        at = len(new)
        tried = [" ".join([*old[:n], *new, *old[n + at :]]) for n in range(len(old) - at + 1)]
        was = _measure_of(self.read(" ".join(old)))
        for phrase in (*tried, " ".join([*new, *old])):
            if (
                (found := _measure_of(self.read(phrase)))
                and found != was
                and phrase != " ".join(new)
            ):
                return span, phrase
        return None

    def line(self, edits: Sequence[Edit] = ()) -> str:
        """The earlier line, as a noun phrase."""
        before = self.before
        named = [*before.words, *before.of("hint", "total", "margin", "ratio", "average", "over")]
        named += before.of(*BREAKDOWNS) * (not before.request.each_part)
        named += [
            t for t in before.tokens if t.key in PREPOSITIONS and _is_between(t, before.words)
        ]
        named += [t for t in before.of("filler") if _is_between(t, before.words)]
        runs = [run for run in before.runs(named) if any(token in before.words for token in run)]
        pieces = (_edited(before.request.text, edits, _span(run)) for run in runs)
        line = re.sub(rf"(?:\s+(?:{'|'.join(PREPOSITIONS)}))*\s*$", "", " ".join(pieces))
        subject = before.request.subject
        if isinstance(subject, Arithmetic) and subject.operator == "%" and not edits:
            return f"{line} as a percentage of {subject.parts[1].lines()[0].text}"
        return line

    def _owned(self, what: str, company: str = "") -> str:
        company = company or self.company
        return f"{company}'{'s' * (company[-1] != 's')} {what}" if company else what

    # A fragment

    def substituted(self) -> str:
        """The earlier question, with the company, line or period that this one names instead."""
        now, before = self.now, self.before
        rest = self._rest()
        if not (rest or self.edits or now.of("company") or now.dates):
            return self._how_much() if now.of("figure") else now.request.text
        if (now.measure and self._has_own_verb()) or (rest and not self._takes_rest()):
            when = self._dates() or self.period
            return f"What was {self._owned(self.line(self.edits))} {_in(when)} {rest}?"
        numbers = [_with_side(turn) for turn in (before, now)]
        edits = [*self.edits, *_swap(before, before.of("company"), _listed(now.of("company")))]
        edits += self._date_edits()
        if all(numbers):
            edits, rest = [*edits, (_span(numbers[0]), now.written(numbers[1]))], ""
        unplaced = {
            "": "" if before.words else now.written(now.words),
            "for": "" if before.of("company") else _listed(now.of("company")),
            "in": "" if before.of("period") else self._dates(),
        }
        text = _edited(before.request.text, edits).rstrip(" ?.")
        text += "".join(f" {link} {words}" for link, words in unplaced.items() if words)
        return f"{text} {rest}".strip() + "?" * before.request.text.endswith("?")

    def _rest(self) -> str:
        """Its words from the first to the last that ask for more: "as a percentage of revenue"."""
        now = self.now
        if not now.operations:
            return ""
        start, end = _span(sorted(now.operations, key=lambda token: token.start))
        lead = [t for t in now.tokens if t.end <= start][-1:]
        start = lead[0].start if lead and lead[0].key in ("in", "by", "for", "on") else start
        taken = (*now.words, *now.of("company", "period"))
        return now.written([t for t in now.tokens if start <= t.start < end and t not in taken])

    def _takes_rest(self) -> bool:
        """A question for a change or a reason takes a unit, and no other operation."""
        units = all(token.role in (*_UNITS, "number") for token in self.now.operations)
        return units or not (_is_over_time(self.before.request) or self.before.request.asks_why)

    def _has_own_verb(self) -> bool:
        """What was "spent on" capex was not spent on cash flow."""
        measure = next((t.value for t in self.now.measure if t.role == "measure"), None)
        is_spent = getattr(measure, "sign", "") in ("spending", "expense")
        return bool(measure and self.before.of("spend", "paid", "count")) and not is_spent

    def _how_much(self) -> str:
        """After "did it rise?" or "why did it rise?"."""
        before = self.before
        verb = next((token for token in before.tokens if token.key == "did"), None)
        if verb and before.of(*_MOVES):
            return f"By how much did {before.request.text[verb.end :]}"
        return self.completed()

    def _dates(self) -> str:
        """The periods that it names, as they can follow "in"."""
        dates, text = self.now.of("period"), self.now.request.text
        if not dates:
            return f"the latest {self.now.request.timing.grain or 'period'}" * bool(self.now.dates)
        start, end = _span(dates)
        link = re.search(r"(?i)\b(?:(?:each|every) (?:year|quarter) from|(since)) $", text[:start])
        if link and link[1]:
            return f"each year from {text[start:end]} to {self.period}"
        return (
            text[link.start() : end]
            if link
            else _the(self.now, dates[0]) + text[dates[0].end : end]
        )

    def _date_edits(self) -> list[Edit]:
        before, dates = self.before, self._dates()
        old = before.of("period")
        if not (old and dates):
            return []
        between = [t for t in before.tokens if _is_between(t, old) and t not in old]
        if has(between, "measure", "word", "company"):
            return _swap(before, old, dates)
        start, end = _span(old)
        start -= 7 * before.request.text[:start].lower().endswith("fiscal ")
        link = re.search(r"(?i)\b(?:from|between) $", before.request.text[:start])
        if link and len(self.now.of("period")) == 1 and not self.now.of("period")[0].value.through:
            return [((link.start(), end), f"in {dates}")]
        return [((start, end), dates)]

    # A sentence

    def completed(self) -> str:
        """A sentence of its own, given the company, line and period that it leaves out."""
        now, text = self.now, self.now.request.text
        when = self._dates() or self.period
        if stock := self._stock_question(when):
            return stock
        said = [t for t in now.tokens if t.role != "and"]
        start = next((t.start for t in said if t.key not in ("so", "but", "then")), 0)
        dates = now.of("period")
        compared = dates and not dates[1:] and COMPARED.search(text, 0, dates[0].start)
        edits, ending = (
            list(self._references(dated=bool(compared and "from" not in compared[0]))),
            "",
        )
        if not edits:
            link = "with" if now.of("company") and now.of(*_COMPARING) else "for"
            ending = f" {link} {self._earlier_figure()}" if not now.words else ""
            ending = ending or (
                f" for {self.company}" if self.company and not now.of("company") else ""
            )
        if compared and self.period and re.match(r"(?i)from|since", compared[0]):
            edits.append(((dates[0].end, dates[0].end), f" to {self.period}"))
        elif self.period and not now.request.timing.latest and (not dates or (compared and ending)):
            ending += _in(self.period)
        text = _edited(text, edits, (start, now.tokens[-1].end)) + ending
        return f"{text[:1].upper()}{text[1:]}?"

    def _stock_question(self, when: str) -> str:
        """For one that asks only for the reason, the guidance or the margin of the earlier line."""
        now = self.now
        is_unknown = not has(now.measure, "measure")
        if now.measure and is_unknown and self.before.request.guidance and not now.of("period"):
            asked = now.request.text.rstrip(" ?.")  # "what is the midpoint"
            return f"{asked} of {self._earlier_figure()} guidance{f' for {when}' * bool(when)}?"
        if now.measure or not self.before.words:
            return ""
        line, dated = self.line(self.edits), _in(when)
        if now.request.asks_why:
            moves = [*now.of(*_MOVES), *self.before.of(*_MOVES)]
            way = {"up": "rise", "down": "fall"}.get(moves[0].role if moves else "", "change")
            return f"Why did {self._owned(line)} {way}{dated}?"
        if now.request.guidance and not now.of(*_COMPARING):
            return f"What is {self._owned(line)} guidance{f' for {when}' * bool(now.of('period'))}?"
        if now.of("margin") and now.operations == now.of("margin"):
            return f"What was {self._owned(line.removesuffix(' margin'))} margin{dated}?"
        return ""

    def _earlier_figure(self) -> str:
        return self._owned(self.line(), _listed(self.before.of("company")))

    def _references(self, *, dated: bool) -> Iterator[Edit]:
        """What its pronoun stands for. With none, a part that it names is of the earlier line."""
        now, before, pronoun = self.now, self.before, self.pronoun
        if pronoun is None:
            if now.part and not now.measure and before.measure:
                yield _span(now.part), self._owned(self.line(self.edits))
            return
        if now.part and not now.measure and now.of(*_COMPARING):  # "is that more than Europe?"
            yield (now.part[-1].end,) * 2, f" {before.written(before.measure)}"
        is_of_a_whole = "how much of" in now.request.text.lower()
        if now.tokens[-1] is pronoun and now.measure and is_of_a_whole:
            yield _span(now.of("figure")), "what percentage"  # "how much of revenue is that?"
        at = now.tokens.index(pronoun)
        lead, after = now.tokens[:at][-1:], now.tokens[at + 1 : at + 2]
        is_subject = pronoun.key in _SUBJECTS and lead and lead[0].key in AUXILIARIES
        acts = now.of("spend", "paid") or (not now.of(*_MOVES) and now.of("count")) or []
        part = "" if now.part or now.is_whole else before.written(before.part)
        if has(after, *BREAKDOWNS) or (pronoun.key in _OWNERS and now.words):
            yield (
                (pronoun.start, after[0].end if has(after, *BREAKDOWNS) else pronoun.end),
                self._owned(part),
            )
        elif is_subject and (now.measure or acts):
            yield _span([pronoun]), f"{self._owned(part)} segment" if part else self.company
            if not now.measure:  # "how many did it open", "what did it spend"
                counted = now.of("count")
                place, link = (counted[0].end, "") if counted else (acts[0].end, " on")
                yield (place, place), f"{link} {before.written(before.measure)}"
        else:
            when = _in(self.period) * dated
            yield _span([pronoun]), self._earlier_figure() + when


def _in(when: str) -> str:
    """With the preposition that the period takes, and a space before it."""
    is_instant = re.search(r"(?i)\bend\b|\d, \d", when) and "ended" not in when
    return f" {'at' if is_instant else 'in'} {when}" if when else ""


def _is_over_time(request: Request) -> bool:
    nodes = request.subject.walk() if request.subject else ()
    return any(isinstance(node, Across) and node.operation in OVER_TIME for node in nodes)


def _measure_of(request: Request) -> str:
    """The key of the catalogue's entry, if the text names one and nothing more."""
    line = request.subject
    return (
        line.measure.key if isinstance(line, Line) and line.measure and not line.narrowing else ""
    )


def _with_side(turn: Turn) -> Run:
    """The limit of a screen, with the word that says on which side of it: "over $1 billion"."""
    at = next((at for at, token in enumerate(turn.tokens) if token.role == "number"), None)
    sides = turn.tokens[:at][-2:]
    kept = [t for t in sides if t.role in (*_COMPARING, "over") or t.key == "under"]
    return [] if at is None or not kept else [*kept, turn.tokens[at]]


def _is_between(token: Token, others: Run) -> bool:
    return others[0].start < token.start < others[-1].start


def _bare(token: Token) -> str:
    return re.sub(r"['’]s?$", "", token.text)


def _the(turn: Turn, period: Token) -> str:
    """With its article, if it has one."""
    return "the " * turn.request.text[: period.start].lower().endswith("the ") + _bare(period)


def _listed(companies: Run) -> str:
    return " and ".join(dict.fromkeys(map(_bare, companies)))


def _start(run: Run) -> int:
    return run[0].start


def _span(run: Run) -> Span:
    """Without the possessive ending of a company's name."""
    last = run[-1]
    return run[0].start, last.start + len(_bare(last)) if last.role == "company" else last.end


def _with_link(turn: Turn, run: Run) -> Span:
    """With the "in" of "revenue in China"."""
    lead = [token for token in turn.tokens if token.end <= run[0].start][-2:]
    links = [token for token in lead if token.key in PREPOSITIONS and lead[-1].role == "function"]
    return _span([*links, *run])


def _swap(turn: Turn, old: Run, wording: str, otherwise: Span | None = None) -> list[Edit]:
    """The wording in place of the first run of the old tokens, and nothing in place of the rest."""
    if not (wording and old):
        return [(otherwise, f"{wording} ")] if wording and otherwise else []
    return [(_span(run), wording * (not at)) for at, run in enumerate(turn.runs(old))]


def _edited(text: str, edits: Sequence[Edit], within: Span | None = None) -> str:
    at, stop = within or (0, len(text))
    pieces = []
    for (start, end), wording in sorted(edits, key=lambda edit: edit[0]):
        if end >= at and start <= stop:
            pieces += [text[at:start], wording]
            at = max(at, end)
    return "".join((*pieces, text[at:stop]))
