"""An answer as the judge reads it: its sentences, figures and sums, and whose each figure is."""

from dataclasses import dataclass
from functools import cached_property

from lazarus.judge.case import Case
from lazarus.judge.figures import Figure, read_figures
from lazarus.judge.plain import Plain, to_plain
from lazarus.judge.sentences import Sentence, split_sentences
from lazarus.judge.wording import Terms, cue, terms, without_sources
from lazarus.judge.working import Sum, find_sums
from lazarus.question.scope import resolve_scope
from lazarus.values.search import CompanyMention

#: No answer needs more. Past it, the rest is not traced, and the answer is not supported.
MOST_FIGURES = 150


@dataclass(eq=False)
class Written:
    plain: Plain
    sentences: list[Sentence]
    figures: list[Figure]
    sums: list[Sum]
    case: Case

    @property
    def text(self) -> str:
        return self.plain.text

    @cached_property
    def terms(self) -> Terms:
        return terms(without_sources(self.text))

    @cached_property
    def companies(self) -> tuple[CompanyMention, ...]:
        """Those that it names outright."""
        scope = resolve_scope(self.text, self.case.corpus, self.case.gazetteer)
        return tuple(company for company in scope.companies if company.spans)

    @cached_property
    def company_terms(self) -> Terms:
        """The words by which it names the companies that were asked about."""
        asked = {company.name for company in self.case.companies}
        spans = (span for c in self.companies if c.name in asked for span in c.spans)
        return self.case.company_terms | terms(" ".join(self.text[slice(*s)] for s in spans))

    @cached_property
    def key_sentences(self) -> list[Sentence]:
        """Where an answer puts its conclusion, likeliest first: where it says so, or at an end."""
        stating = [s for s in self.sentences if not cue("supposing").search(s.text)]
        marked = [s for s in stating if cue("answering").search(s.text)]
        summing = [s for s in stating if cue("concluding").search(s.text[:40])]
        ends = [s for s in stating if not s.introduces]
        return list(
            dict.fromkeys((*marked[::-1], *stating[:1], *summing[::-1], *ends[:1], *ends[-1:]))
        )

    def is_operand(self, figure: Figure) -> bool:
        return any(figure in one.operands for one in self.sums)

    def owner(self, sentence: Sentence, at: int) -> CompanyMention | None:
        """The company that the words at some place are about."""
        named = [
            (start, company)
            for company in self.companies
            for start, _ in company.spans
            if sentence.start <= start < sentence.end
        ]
        asked = self.case.companies
        if len(asked) > 1 and not named:
            above = " ".join(sentence.headings[:1])
            headed = [c for c in self.companies if self.name_of(c) in above]
            return headed[0] if len(headed) == 1 else None
        own = [pair for pair in named if any(pair[1].name == c.name for c in asked)]
        if len(asked) == 1 and own:
            return asked[0]
        if not named:
            return asked[0] if len(asked) == 1 else None
        # "$5 million for Acme" names its company after it; any other figure, before.
        after = [p for p in named if p[0] > at and cue("owning").search(self.text[at : p[0]][-6:])]
        near = [p for p in after if p[0] - at < 30]
        return min(near or named, key=lambda pair: (pair[0] > at, abs(pair[0] - at)))[1]

    def name_of(self, company: CompanyMention) -> str:
        """As the answer writes it."""
        return self.text[slice(*company.spans[0])] if company in self.companies else company.name


def read_answer(text: str, case: Case) -> Written:
    plain = to_plain(text)
    sentences = split_sentences(plain.text)
    figures: list[Figure] = []
    for sentence in sentences:
        if len(figures) <= MOST_FIGURES:
            figures += read_figures(sentence, case.catalogue)
    figures = figures[: MOST_FIGURES + 1]
    operands = {figure for one in find_sums(plain.text, figures) for figure in one.operands}
    figures = [figure.unnamed() if figure in operands else figure for figure in figures]
    return Written(plain, sentences, figures, find_sums(plain.text, figures), case)
