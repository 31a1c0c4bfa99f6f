"""Where a text names the companies of the corpus."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lazarus.corpus.identity.names import LEGAL_FORM
from lazarus.question.companies.directory import Company, Directory, Form
from lazarus.question.companies.everyday import (
    Token,
    everyday_words,
    is_common,
    is_measure,
    is_ordinary,
    times_printed,
)
from lazarus.store.view import CorpusView
from lazarus.text.words import is_possessive

_LONGEST_NAME = 8
#: What may stand between the words of one name.
INSIDE_NAME = re.compile(r"[\s.,'’&!/-]{0,3}")
LEGAL_ENDING = re.compile(
    rf"(?:(?:\s+(?:&|and))?,?\s+{LEGAL_FORM}\b\.?)+(?:['’]s\b)?", re.IGNORECASE
)
#: What stands between two companies that are asked about together.
COORDINATED = re.compile(
    r"[\s,]*(?:,|/|&|and|or|vs\.?|v\.?|versus|than|against|compared?\s+(?:to|with))\s*",
    re.IGNORECASE,
)
_HYPHENATED = re.compile(r"[-&][A-Z]")


@dataclass(frozen=True, slots=True)
class Named:
    company: Company
    span: tuple[int, int]
    #: False for a word such as "target", which may be meant in its everyday sense.
    sure: bool = True
    #: True for capitals that only look like its ticker.
    guessed: bool = False


@dataclass(frozen=True)
class Reader:
    text: str
    tokens: Sequence[Token]
    corpus: CorpusView
    directory: Directory

    def companies(self) -> list[Named]:
        found = list(self._spelt())
        # In "Acme's ARR" the capitals are a line of Acme's, whoever has them as a ticker.
        owned = {b for a, b in pairwise(found) if self._is_owned(a, b)}
        found = (
            [named for named in found if named not in owned]
            or list(self._misspelt())
            or list(self._abbreviated())
        )
        sure = {named.company for named in found if named.sure}
        paired = {
            named
            for one, other in pairwise(found)
            if (one.sure or other.sure)
            and COORDINATED.fullmatch(self.text, one.span[1], other.span[0])
            for named in (one, other)
        }
        return [named for named in found if not sure or named.company in sure or named in paired]

    def _is_owned(self, owner: Named, named: Named) -> bool:
        is_ticker = self.text[slice(*named.span)].isupper()
        owns = is_possessive(self.text[slice(*owner.span)])
        return is_ticker and owns and owner.span[1] + 1 == named.span[0]

    def _spelt(self) -> Iterator[Named]:
        taken = 0
        for index, token in enumerate(self.tokens):
            if token.start >= taken and (named := self._longest_at(index)):
                taken = named.span[1]
                yield named

    def _longest_at(self, index: int) -> Named | None:
        best, key = None, ""
        run = self.tokens[index : index + _LONGEST_NAME]
        for count, token in enumerate(run, 1):
            key += token.key
            # "Amazons revenue" has lost its apostrophe.
            match = self.directory.spellings.get(key) or self._bare_possessive(key)
            if match and (sure := self._certainty(run[:count], key, *match)) is not None:
                best = Named(match[0], self._span(run[:count]), sure)
            elif best and _is_clipped(key, token, best.company):
                best = Named(best.company, self._span(run[:count]))
            following = run[count].start if count < len(run) else len(self.text)
            if token.possessive and not self._is_possessive_name(key):
                break
            key += "s" if token.possessive else ""
            if not INSIDE_NAME.fullmatch(self.text, token.end, following):
                break
        return best

    def _bare_possessive(self, key: str) -> tuple[Company, Form] | None:
        """Also "Macy's", whose key ends in an s that the token does not."""
        for spelling in (key.removesuffix("s"), key + "s"):
            match = self.directory.spellings.get(spelling)
            if match and match[1] in ("name", "part") and len(spelling) > 3 and not is_common(key):
                return match
        return None

    def _is_possessive_name(self, key: str) -> bool:
        return key + "s" in self.directory.spellings

    def _span(self, run: Sequence[Token]) -> tuple[int, int]:
        ending = not run[-1].possessive and LEGAL_ENDING.match(self.text, run[-1].end)
        # In "Acme company revenue" and "the Acme limited warranty", either reading is harmless.
        return run[0].start, ending.end() if ending else run[-1].end

    def _certainty(
        self, run: Sequence[Token], key: str, company: Company, form: Form
    ) -> bool | None:
        """True if the words name the company, False if they may, and None if they do not."""
        written = self.text[run[0].start : run[-1].end]
        if form != "name" and _HYPHENATED.match(self.text, run[-1].end):
            return None
        if form == "ticker" and len(run) > 1:
            return True if re.fullmatch(r"[A-Za-z]+[.-][A-Za-z]", written) else None
        if form == "initials":
            spelt_out = len(run) > 1 and "&" not in written
            return None if spelt_out or is_common(key) or is_measure(written) else True
        if len(run) > 1:
            everyday = all(token.key in everyday_words() for token in run)
            if everyday and written.islower() and not run[-1].possessive:
                return False if form == "name" else None
            return None if form == "blend" else True
        if len(key) > 1 and not is_ordinary(key, self.corpus, company.profile.sha256):
            # The first word of a name, in lower case, gives way to a company that is surely named.
            return form != "part" or run[0].possessive or not written.islower()
        return self._as_a_name(run[0], form)

    def _as_a_name(self, token: Token, form: Form) -> bool | None:
        """An everyday word names a company only where it is written as a name."""
        if form == "ticker":
            shouted = token.text.isupper() and not self.text.isupper()
            lone = len(token.key) == 1 and self.text[token.end : token.end + 1] in ("-", "&", ".")
            joined = self.text[token.start - 1 : token.start] in ("-", "&") and token.start > 0
            return False if shouted and not (lone or joined or token.key in "ai") else None
        capital = token.text[0].isupper() and not token.opens_sentence and not self.text.istitle()
        if form == "name":
            return token.possessive or capital
        return True if token.possessive and token.text[0].isupper() else None

    def _misspelt(self) -> Iterator[Named]:
        names = [k for k, (_, form) in self.directory.spellings.items() if form in ("name", "part")]
        for token in self.tokens[:200]:
            if len(token.key) >= 4 and not is_common(token.key):
                company = self._near(token, names) or self._nicknamed(token, names)
                if company:
                    yield Named(company, (token.start, token.end))

    def _abbreviated(self) -> Iterator[Named]:
        """Letters that may be one company's ticker, though its filings do not print them."""
        for at, token in enumerate(self.tokens[:200] if not self.text.isupper() else ()):
            written = token.text[: len(token.key)]
            is_marked = written.isupper() or (not at and self.text.islower())
            if (
                2 < len(written) < 6
                and is_marked
                and not (is_measure(written) or is_common(token.key))
            ):
                fitting = [c for c in self.directory.companies if _may_be_ticker(token.key, c)]
                if len(fitting) == 1:
                    yield Named(fitting[0], (token.start, token.end), guessed=True)

    def _near(self, token: Token, names: list[str]) -> Company | None:
        found = process.extractOne(token.key, names, scorer=OSA.distance, score_cutoff=1)
        # Short names that differ by a letter are different companies.
        if not found or len(found[0]) < 6 or found[0][0] != token.key[0]:
            return None
        company = self.directory.spellings[found[0]][0]
        return None if is_ordinary(token.key, self.corpus, company.profile.sha256) else company

    def _nicknamed(self, token: Token, names: list[str]) -> Company | None:
        """A word that sounds like the name, and that the company itself uses as one."""
        sound = _sound(token.key)
        for name in names:
            if name[:2] == token.key[:2] and _sound(name) == sound:
                company = self.directory.spellings[name][0]
                if times_printed(self.corpus, company.profile.sha256, token.key.title()) >= 5:
                    return company
        return None


def _is_clipped(key: str, last: Token, company: Company) -> bool:
    """ "Acme Pharma" for Acme Pharmaceuticals, or the same with a slip in its last word."""
    if len(last.key) <= 3 or is_common(last.key):
        return False
    name = re.sub(r"^the |\W", "", company.name.lower().replace("&", "and"))
    slips = min(OSA.distance(key, name[: len(key) + more]) for more in (-1, 0, 1))
    return name.startswith(key) or (slips == 1 and len(last.key) > 4)


def _may_be_ticker(letters: str, company: Company) -> bool:
    """Whether they begin a word of its name, or begin the name and then come in its order."""
    if tickers := {filing.ticker.lower() for filing in company.filings if filing.ticker}:
        # Another class of its shares has a letter more or fewer.
        return len(letters) > 3 and any(letters == ticker[:-1] for ticker in tickers)
    name = company.name.lower().removeprefix("the ").lstrip("0123456789- ")
    rest = iter(name)
    in_order = name[:1] == letters[0] and all(letter in rest for letter in letters)
    return in_order or any(word.startswith(letters) for word in name.split())


def _sound(word: str) -> str:
    return re.sub("[aeiouy]", "", word.replace("c", "k"))
