"""A statement about a company, as the company itself would word it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from lazarus.corpus.identity.names import LEGAL_FORM
from lazarus.judge.claims.grammar import any_of, find_verb, is_adverb
from lazarus.values.filing import Filing

LEGAL_FORMS = rf"(?:,? (?:and |& )?(?i:{LEGAL_FORM}|holdings?|group)\b\.?)*"
_ENDING = re.compile(rf"{LEGAL_FORMS}$")
_PARTNERSHIP = re.compile(r",? L\.?(?:P|L\.?C)\b")
_PLURALS = {"is": "are", "was": "were", "has": "have", "does": "do", "doesn't": "don't"}
WE = re.compile(r"\b(?:[Ww]e|[Oo]ur|us)\b")


def company_pattern(filings: Iterable[Filing], names: Iterable[str] = ()) -> re.Pattern[str]:
    """Matches the company of these filings, by any of its names or as "the company"."""
    printed = (name for f in filings for name in (f.company or "", *f.aliases))
    return _pattern(frozenset((*printed, *names)))


def in_first_person(text: str, company: re.Pattern[str]) -> str:
    """ "Acme says its plant is shut" becomes "We say our plant is shut"."""
    text = re.sub(r"^Management(?= [a-z]+s )", "It", text)
    verb = find_verb(text)

    def pronoun(found: re.Match[str]) -> str:
        if found["owns"]:
            return "our"
        return "we" if verb is None or found.start() < verb else "us"

    text = re.sub(r"\b[Ii]ts\b", "our", company.sub(pronoun, text))
    text = re.sub(r"\bwe ((?:\w+ly |also |still )?)([\w']+)", _agreeing, text)
    return text[:1].upper() + text[1:] if text.startswith(("we ", "our ")) else text


def in_voice_of(passage: str, text: str, company: re.Pattern[str]) -> str:
    """The text with its company called what the passage calls it: "we", or a name."""
    named = company.search(passage)
    if WE.search(passage) or not named:
        return in_first_person(text, company)
    return company.sub(lambda found: named["name"] + (found["owns"] or ""), text)


@lru_cache(maxsize=256)
def _pattern(names: frozenset[str]) -> re.Pattern[str]:
    short = {_ENDING.sub("", re.sub(r"(?i)^the |['’]s$", "", name.strip())) for name in names}
    known = any_of({"the company", "the firm", "the registrant", *filter(None, short)})
    # "Acme, L.P." is another registrant than "Acme, Inc.".
    other = (
        "" if any(_PARTNERSHIP.search(name) for name in names) else f"(?!{_PARTNERSHIP.pattern})"
    )
    # A capital after the name makes it a product's or a subsidiary's, as in "Acme Cloud".
    return re.compile(
        rf"(?<![\w&])(?P<name>(?i:(?:the )?{known}){other}{LEGAL_FORMS}|^[Ii]t(?= ))(?![\w&-])"
        r"(?:(?P<owns>['’]s\b|(?<=s)['’])|(?! [A-Z]))"
    )


def _agreeing(found: re.Match[str]) -> str:
    adverb, verb = found.groups()
    if verb in _PLURALS or is_adverb(verb) or not verb.endswith("s"):
        return f"we {adverb}{_PLURALS.get(verb, verb)}"
    return f"we {adverb}{re.sub(r'(?<=ss|sh|ch)es$|s$', '', re.sub('ies$', 'y', verb))}"
