"""Whether an answer in words answers the question, where no figure of the analyst's can tell."""

import re
from collections.abc import Iterator

from lazarus.judge.exam import Exam
from lazarus.judge.faults import Fault
from lazarus.judge.grounding import own_words
from lazarus.judge.passages import Window, as_needs, pages_with, weigh, weighted_share, windows
from lazarus.judge.sentences import Sentence
from lazarus.judge.wording import Terms, cue, proper_names, terms, without_sources

_ECHO = 0.5
_ON_TOPIC = 0.5
_VERBATIM = 8
_SHORT_ANSWER = 300


def off_topic(exam: Exam) -> Iterator[Fault]:
    """A summary of the filing, or a page pasted from it, may be all true and is no answer."""
    written, question = exam.written, exam.case.question
    if not written.terms and not exam.traces and not re.search(r"(?i)\b(?:yes|no)\b", written.text):
        yield Fault("incomplete", "It says nothing.")
    if len(written.text) <= _SHORT_ANSWER or not question.needs:
        return
    ends = " ; ".join(s.text for s in (*written.key_sentences, *written.sentences[:2]))
    said, keys = terms(ends), exam.case.keys_in(ends)
    met = [need for need in question.needs if need.is_met(said) or need.key in keys]
    if len(met) < len(question.needs) * _ECHO and not (exam.solution and met):
        yield Fault("incomplete", "Neither its start nor its end takes up the question.")


def anchor(exam: Exam) -> Window | None:
    """The passage that is about the question and says what the answer says."""
    case, key = exam.case, _key_words(exam)
    topics = [n for n in case.question.topics if n.wording[:1].isupper() or pages_with(n, case)]
    asked, wider = weigh(topics, case), weigh(as_needs(_all_words(exam)), case)
    said = weigh(as_needs(key), case) if key else wider

    def fit(window: Window) -> float:
        topic = weighted_share(asked, window.terms)
        shared = sum(need.is_met(window.terms) for need in wider)
        if shared >= _VERBATIM:  # the page may then give the topic
            topic = max(topic, weighted_share(asked, terms(window.page.text)) * _ON_TOPIC / 0.99)
        if topic < _ON_TOPIC or not _is_timely(window, exam):
            return 0
        if exam.case.question.form == "reason" and not cue("causal").search(window.text):
            return 0
        says_it = (
            weighted_share(said, window.terms) >= 0.75
            if key
            else shared >= min(5, len(wider) * 0.7)
        )
        return topic + shared / 10 if wider and says_it else 0

    forms = {filing.form for filing in case.all_filings} & set(case.scope.forms)
    found = windows(case, lambda filing: not forms or filing.form in forms, asked, said)
    best = max(found, key=fit, default=None)
    return best if best and fit(best) else None


def lead(exam: Exam) -> Sentence | None:
    """The sentence in which the answer first says something of its own."""
    stating = (s for s in exam.written.sentences if not cue("supposing").search(s.text))
    return next((sentence for sentence in stating if own_words(sentence, exam)), None)


def _key_words(exam: Exam) -> Terms:
    """Where a name or a date is asked for, the answer turns on the one that it gives."""
    sentence = lead(exam)
    if sentence is None or exam.case.question.form not in ("name", "date", "pick"):
        return frozenset()
    words = own_words(sentence, exam)
    names = terms(" ".join(proper_names(f"a {without_sources(sentence.text)}"))) & words
    return names or words


def _all_words(exam: Exam) -> Terms:
    return frozenset().union(*(own_words(s, exam) for s in exam.written.sentences[:40]))


def _is_timely(window: Window, exam: Exam) -> bool:
    years = {
        period.fiscal_year for period in exam.case.periods(next(iter(exam.case.companies), None))
    }
    years |= {mention.year for mention in exam.case.scope.periods if mention.month}
    filing = window.filing
    own = {filing.fiscal_year, filing.period_end and filing.period_end.year}
    if not years or not any(own) or years & own:
        return True
    return any(str(year) in window.text for year in years)
