"""Whether an answer's words are the filings': its quotes, its names and its statements."""

import re
from collections.abc import Iterator

from lazarus.errors import NotFoundError
from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault, excerpt
from lazarus.judge.lines import words_for
from lazarus.judge.passages import as_needs, page_shares, pages_with, weigh
from lazarus.judge.question import Need
from lazarus.judge.sentences import Sentence
from lazarus.judge.wording import Terms, cue, proper_names, stems, terms, without_sources
from lazarus.values.answer import Citation

_ENOUGH = 0.5
_MOST_SENTENCES = 120
_MOST_FAULTS = 5
_ROW_OF_FIGURES = re.compile(r"\d[\W\d]*$")
_OMISSION = re.compile(r"\.\.\.|…|\[[^\]]*\]")


def quotes_are_on_their_pages(exam: Exam) -> Iterator[Fault]:
    for citation in exam.proposal.citations:
        if not _is_on_page(citation, exam):
            where = f"page {citation.page} of {citation.document}"
            yield Fault("bad_citation", f"{excerpt(citation.quote)} is not on {where}.")


def statements_are_in_the_filings(exam: Exam) -> Iterator[Fault]:
    """Each sentence's own words stand together on some page. Opinion and method are let be."""
    sentences = exam.written.sentences
    if exam.is_own or exam.is_quoted:
        return
    if len(sentences) > _MOST_SENTENCES:
        yield Fault("unsupported", f"It has over {_MOST_SENTENCES} sentences, which is too many.")
        return
    faults = (fault for sentence in sentences if (fault := _ungrounded(sentence, exam)))
    yield from (fault for fault, _ in zip(faults, range(_MOST_FAULTS), strict=False))


def own_words(sentence: Sentence, exam: Exam) -> Terms:
    """What a sentence says beyond the question, the names of lines and the talk of method."""
    case = exam.case
    found = sentence.terms - case.question.terms - exam.written.company_terms
    found -= stems("working", "commentary", "neutral", "asking")
    found -= terms(exam.solution.proposal.text) if exam.solution else frozenset()
    for key in case.keys_in(sentence.text) if found else ():
        found -= words_for(key, case.catalogue)
    return found


def squeezed(text: str) -> str:
    """Letters and digits alone, so that spacing, hyphens and quotation marks do not count."""
    return re.sub(r"[\W_]+", "", re.sub(r"(?<=\d)\.(?=\d)", "d", text.lower()))


def _is_on_page(citation: Citation, exam: Exam) -> bool:
    try:
        page = squeezed(exam.case.corpus.page(citation.sha256, citation.page).text)
    except NotFoundError:
        return False
    pieces = [piece for piece in map(squeezed, _OMISSION.split(citation.quote)) if piece]
    if exam.is_own and (figures := _ROW_OF_FIGURES.search(citation.quote)):
        # A row's label may wrap around its figures. It is held against the page with the operands.
        pieces = [squeezed(figures[0])]
    return bool(pieces) and all(piece in page for piece in pieces)


def _ungrounded(sentence: Sentence, exam: Exam) -> Fault | None:
    case, span = exam.case, (sentence.start, sentence.end)
    words = own_words(sentence, exam)
    if not words:
        return None
    pages = {(leaf.sha256, leaf.page) for source in exam.sources for leaf in source.leaves}
    if any(words <= terms(case.corpus.page(*page).text) for page in pages):
        return None
    for name in proper_names(without_sources(sentence.text)):
        new = terms(name) & words
        if new and not _is_initials(name) and not pages_with(Need(name, (new,)), case):
            message = f"The filings do not mention {excerpt(name)}."
            return Fault("entity", message, search_for=name, span=span)
    if cue("opinion", "generality", "supposing").search(sentence.text):
        return None
    said = len(sentence.terms - stems("working", "commentary") - exam.written.company_terms) or 1
    best = max(page_shares(case, weigh(as_needs(words), case)).values(), default=0)
    if best >= _ENOUGH or (1 - best) * len(words) / said <= 0.25:
        return None
    message = f"No page of the filings says {excerpt(sentence.text)}."
    return Fault("unsupported", message, search_for=sentence.text[:120], span=span)


def _is_initials(name: str) -> bool:
    """An answer may coin these for itself, as "FCF" for free cash flow."""
    return len(name) <= 6 and sum(letter.isupper() for letter in name) >= 2
