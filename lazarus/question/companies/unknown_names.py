"""Names that are no company's of the corpus: a brand of one, or a company that is missing."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lazarus import deadline
from lazarus.corpus.identity.gazetteer import Gazetteer
from lazarus.corpus.identity.names import LEGAL_FORM
from lazarus.question.companies.directory import Company
from lazarus.question.companies.everyday import (
    Token,
    everyday_words,
    finance_words,
    is_common,
    is_ordinary,
    printed_text,
)
from lazarus.question.companies.mentions import COORDINATED, LEGAL_ENDING, Named, Reader
from lazarus.store.view import CorpusView
from lazarus.text.function_words import FUNCTION_WORDS

Span = tuple[int, int]
_JOINED = re.compile(r" ?& ?|[ .-]")
_BEFORE_SUBJECT = re.compile(r"\b(?:did|does|has|is|was|for|of|at)\s+$", re.IGNORECASE)
_RENAMED = re.compile(
    r"[\s,(]*(?:formerly|previously|then|now|f/?k/?a|a/?k/?a|also)\b[\w\s]{0,12}?|\s*[(/]\s*",
    re.IGNORECASE,
)
_LONGER_NAME = re.compile(r"(?P<more>(?: [A-Z][A-Za-z]+){1,3})(?:['’]s\b|(?<=s)['’](?!\w))")
_PREPOSITION = re.compile(r" (?:in|to|on|as|by|with|for|out)\b")
_OWNS = re.compile(r"['’]s?$")
_INCORPORATED = r"(?: \w+)?,? (?:Inc|Corp|Ltd|plc|N\.V|S\.A)\b"
#: A filing mentions a rival a few times, and its own brands all the way through.
_OWN_BRAND, _OWN_SUBSIDIARY = 6, 30
_PAGES_PROBED, _NAMES_KEPT = 30, 2048
_MOST_CANDIDATES = 6


@dataclass(frozen=True, slots=True)
class Stranger:
    name: str
    span: Span
    #: It owns something, has a legal form or is a listed company, so it is surely a name.
    marked: bool
    #: It stands where a question names its company.
    subject: bool
    listed: bool


@dataclass(frozen=True)
class Strangers:
    reader: Reader
    taken: Sequence[Span]
    gazetteer: Gazetteer | None

    def namesake(self, named: Named) -> Stranger | None:
        """The "Acme Logistics" of "Acme Logistics' revenue", unless Acme speaks of it."""
        deadline.check()
        text = self.reader.text
        if not (longer := _LONGER_NAME.match(text, named.span[1])) or _OWNS.search(
            text, *named.span
        ):
            return None
        name = text[named.span[0] : longer.end("more")]
        whole = Stranger(name, (named.span[0], longer.end()), True, True, False)
        everyday = any(word.lower() in everyday_words() for word in longer["more"].split())
        return None if everyday or self._printed(whole, named.company) else whole

    def beside(self, known: Sequence[Named]) -> list[Stranger]:
        """Missing companies, in a text that also names some that are not missing."""
        return [stranger for stranger in self.candidates if self._is_rival(stranger, known)]

    def _is_rival(self, stranger: Stranger, known: Sequence[Named]) -> bool:
        gaps = [_between(self.reader.text, stranger.span, named.span) for named in known]
        if any(_RENAMED.fullmatch(gap) for gap in gaps):
            return False
        companies = {named.company for named in known}
        paired = any(COORDINATED.fullmatch(gap) and gap.strip(", ") for gap in gaps)
        if paired and not stranger.name.islower():
            return not any(
                self._uses(stranger, company) >= _OWN_SUBSIDIARY for company in companies
            )
        return (paired or stranger.marked) and not any(
            self._printed(stranger, c) for c in companies
        )

    def other_names(self, named: Named) -> list[Span]:
        """The "Newco" of "Newco (formerly Oldco)"."""
        gaps = ((s, _between(self.reader.text, s.span, named.span)) for s in self.candidates)
        return [
            stranger.span
            for stranger, gap in gaps
            # In "Kites (Acme)", the name is one of Acme's own parts.
            if _RENAMED.fullmatch(gap)
            and (gap.strip(" (/") or not self._printed(stranger, named.company))
        ]

    def alone(self) -> tuple[list[Company], list[Stranger]]:
        """In a text that names no company: the owners of its brands, and the missing companies."""
        owners, missing = [], []
        for stranger in self.candidates:
            owner = self._likeliest_owner(stranger)
            if owner and self._is_brand(stranger, owner):
                owners.append(owner)
            elif stranger.marked or (stranger.subject and self._is_proper(stranger, owner)):
                missing.append(stranger)
        return list(dict.fromkeys(owners)), missing

    @cached_property
    def candidates(self) -> list[Stranger]:
        return list(islice(filter(None, map(self._stranger, self._runs())), _MOST_CANDIDATES))

    def _runs(self) -> Iterator[list[Token]]:
        """Each uncommon word, with the capitalised words that are joined to it."""
        run: list[Token] = []
        taken = {place for span in self.taken for place in range(*span)}
        for token in self.reader.tokens[:400]:
            free = token.start not in taken
            if run and not (free and self._continues(run[-1], token)):
                yield run
                run = []
            if free and (run or self._may_begin(token)):
                run.append(token)
        if run:
            yield run

    def _may_begin(self, token: Token) -> bool:
        if not token.key[0].isalpha() or token.text == "&" or token.key in FUNCTION_WORDS:
            return False
        is_participle = token.opens_sentence and token.key.endswith(("ed", "ing"))
        if is_participle and _PREPOSITION.match(self.reader.text, token.end):
            return False  # "Expressed in millions"
        joined = token.text.isupper() and self.reader.text[token.end : token.end + 1] == "&"
        named = joined or (token.text[0].isupper() and token.key not in everyday_words())
        return named or not is_common(token.key)

    def _continues(self, last: Token, token: Token) -> bool:
        gap = self.reader.text[last.end : token.start]
        if last.possessive or not (_JOINED.fullmatch(gap) or "&" in (last.text, token.text)):
            return False
        capitalised = last.text[0].isupper() and token.text[0].isupper()
        glued = gap != " " or "&" in (last.text, token.text)
        return glued or (capitalised and token.key not in everyday_words())

    def _stranger(self, run: list[Token]) -> Stranger | None:
        text = self.reader.text
        ending = None if run[-1].possessive else LEGAL_ENDING.match(text, run[-1].end)
        incorporated = bool(ending or (len(run) > 1 and re.fullmatch(LEGAL_FORM, run[-1].key)))
        is_noun = run[0].text.islower() and text.endswith("the ", 0, run[0].start)
        owns = run[-1].possessive and not is_noun  # "the bankers' fee"
        while not (owns or incorporated) and len(run) > 1 and self._is_loose_term(*run[-2:]):
            run = run[:-1]
        name = text[run[0].start : run[-1].start + len(run[-1].text)]
        proper = (owns or incorporated) and name[0].isupper()
        if len(name) < 2 or any(c.isdigit() for c in name) or _is_term(run, proper):
            return None
        listed = self._is_listed(name)
        subject = run[0].opens_sentence or _BEFORE_SUBJECT.search(text, 0, run[0].start)
        span = run[0].start, ending.end() if ending else run[-1].end
        return Stranger(name, span, owns or incorporated or listed, bool(subject), listed)

    def _is_loose_term(self, last: Token, token: Token) -> bool:
        """The "Revenue" of "Acme Revenue"."""
        return is_common(token.key) and self.reader.text[last.end : token.start] == " "

    def _is_listed(self, name: str) -> bool:
        if not self.gazetteer or name.islower():
            return False
        by_ticker = name.isupper() and len(name) > 3 and self.gazetteer.by_ticker(name)
        return bool(by_ticker or self.gazetteer.by_name(name))

    def _likeliest_owner(self, stranger: Stranger) -> Company | None:
        directory = self.reader.directory
        if len(directory.companies) == 1:
            return directory.companies[0]
        pages = _pages_with(stranger.name, self.reader.corpus)
        owners = Counter(directory.owner(sha256) for sha256, _ in pages).most_common(1)
        return owners[0][0] if owners and owners[0][1] >= 0.8 * len(pages) else None

    def _is_proper(self, stranger: Stranger, owner: Company | None) -> bool:
        """Whether the filings know it as no everyday word, and as nothing of their own."""
        corpus, directory = self.reader.corpus, self.reader.directory
        if owner and len(directory.companies) == 1:
            return not stranger.name.islower() and not self._printed(stranger, owner)
        pages = _pages_with(stranger.name, corpus)
        owners = {directory.owner(sha256) for sha256, _ in pages}
        key = stranger.name.lower()
        return len(owners) < 3 and not any(is_ordinary(key, corpus, s) for s, _ in pages[:1])

    def _is_brand(self, stranger: Stranger, company: Company) -> bool:
        text = printed_text(self.reader.corpus, company.profile.sha256)
        apart = stranger.listed or re.search(
            _pattern(stranger) + _INCORPORATED, text, re.IGNORECASE
        )
        return self._uses(stranger, company) >= (_OWN_SUBSIDIARY if apart else _OWN_BRAND)

    def _uses(self, stranger: Stranger, company: Company) -> int:
        text = printed_text(self.reader.corpus, company.profile.sha256)
        return sum(not use.islower() for use in re.findall(_pattern(stranger), text, re.IGNORECASE))

    def _printed(self, stranger: Stranger, company: Company) -> bool:
        return bool(self.reader.corpus.only(company.filings).full_text([stranger.name], 1))


def _pages_with(name: str, corpus: CorpusView) -> list[tuple[str, int]]:
    """A long text has the same uncommon words in sentence after sentence."""

    def search(words: str) -> list[tuple[str, int]]:
        return corpus.full_text([words], _PAGES_PROBED)

    return corpus.memo("pages by name", lambda: lru_cache(_NAMES_KEPT)(search))(name.lower())


def _is_term(run: Sequence[Token], proper: bool) -> bool:
    """Whether the words are those of any question, or one of those misspelt."""
    if all(token.key in everyday_words() or token.text == "&" for token in run):
        return True
    if all(is_common(token.key) for token in run):
        return not proper
    key = run[0].key
    vocabularies = (everyday_words(), finance_words()) if len(run) == 1 and len(key) > 3 else ()
    return not proper and any(
        process.extractOne(key, words, scorer=OSA.distance, score_cutoff=1)
        for words in vocabularies
    )


def _pattern(stranger: Stranger) -> str:
    """Filings put trade mark signs between the words of a brand."""
    return r"\b" + r"\W{1,3}".join(re.findall(r"[^\W_]+", stranger.name)) + r"\b"


def _between(text: str, one: Span, other: Span) -> str:
    first, second = sorted((one, other))
    return text[first[1] : second[0]]
