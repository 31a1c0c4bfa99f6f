"""The words that name a figure's line, picked out of the text on either side of it.

In these texts a phrase that says when has been replaced by `TIME`.
"""

import re

from lazarus.corpus.sentences.vocabulary import any_of, pattern

TIME = "¤"
_VERBS = any_of("equals", "books", "up", "down")
_PREPOSITION = r"(?:of|in|on|at|to|for|from|by|with|as|under|into|over|and|or|the|an?)"
#: Where the words that follow a figure stop being about it.
_PHRASE_END = pattern(
    rf"[;:()•{TIME}]|(?:(?<!\.\w)(?<!\bM[rs])\.|,)(?!\w)"
    r"(?! (?:\w+ ){1,2}and (?!an? |the )[a-z])|\s[–—-]\s"
    rf"|{any_of('equals', 'explains', 'joins', 'compares')}|\b(?:which|who|when|respectively"
    r"|primarily"
    r"|mainly|largely|partially|up|down|(?:in|de)creased|ha[sd]|have|will|and (?=an? |the |we "
    r"|\w+ed ))\b"
)
_CLAUSE_START = pattern(rf"[;:•▪●(]|\s[–—]\s|{any_of('joins', 'explains')}")
_AND = pattern(r",? \band\b ")
_PAIR = pattern(any_of("pairs"))
#: The words that lead up to the next figure: "... at an exercise price of".
_LEADS_ON = pattern(r" (?:at|for|with|having) (?:(?!(?:at|for|with) )[\w-]+ ){1,7}of ?$")
_VERB = pattern(rf"(?<!that )(?<!which ){_VERBS}(?! (?:in|on|at|by|for|as|under|to) [a-z])")
#: What stands in brackets, or between a subject and its verb.
_ASIDE = pattern(
    rf" ?\([^()]*\)|, (?:which|including|consisting|defined|subject to) [^;]*?,(?= (?:{_VERBS}"
    r"|to\b))"
    rf"|{any_of('explains')} [^;,]*,(?= (?:the|our|its|we) [^,]*{_VERBS})"
)
#: "However," and "Excluding acquisitions," open a sentence, and are not its subject.
_OPENER = pattern(
    rf"^(?:(?:{_PREPOSITION}(?<!the)(?<!\ba)(?<!\ban)|based|after|before|during|excluding|including"
    r"|however|instead|also|overall|further(?:more)?|therefore|\w+ly|when|if|given|since"
    r"|\w+ on)\b[^,]*, ?)+"
)
_NARROWING = pattern(r"(?:excluding|(?:in|for|within) (?!addition|total|example|comparison))[^,]*")
_FILER = pattern(
    rf"^.*?(?<!\bby )(?<!\bto )(?<!\bof )(?<!\bfor )(?<!\bwith )(?<!\bfrom ){any_of('filer')} "
    rf"(?:(?:\w+ly|also|now|still|have|has|had(?= \w+ed)|will) )*"
    rf"(?:(?:{any_of('expects')}|continues?|(?:are|were|is|was) \w+ed) ?(?:to |that )?)*"
)
_EXPECTS = pattern(rf"^.*{any_of('expects')} (?:for |of |that )?(?=\w)(?!to\b)")
_INTENDS = pattern(r"^(?:\S+ ){1,4}?(?:expects?|plans?|intends?) to ")
#: "Acme reported", but not "amounts reported in".
_BOOKS = pattern(
    rf"^(?:\S+ ){{0,6}}?(?<!\bof ){any_of('books')}(?! (?:in|on|at|by|for|as|under|to)\b)"
    rf"|^(?:there )?{any_of('equals')}"
)
_ACTS = pattern(rf"(?P<verb>{any_of('acts')}) (?!(?:in|on|at|by|and)\b)")
_LEADING = pattern(
    rf"^(?:[\W_]+|(?:{_PREPOSITION}|our|its|their|also|\(\w\)|(?:company|firm)['’]s)\b(?![&-]))+"
)
_TRAILING = pattern(
    rf"(?:[\s,:(–—-]|(?<![\w&])(?!(?-i:A)\b)(?:{_PREPOSITION}|also|now|still|which|currently"
    r"|both|has|have|had|is|are"
    r"|was|were"
    rf"|will|should|be|not|{any_of('expects')}|expected|projected|estimated|anticipated))+$"
)
_REFERS = pattern(
    rf"(?:{any_of('filer')}|this|these|that|those|there|which|(?:th\w+|such) amounts?|amounts?"
    r"|totals?)$"
)
_MODIFIER = pattern(r"gaap|basic|current|domestic|federal|gross|reported|u\.s\.|\w+-\w+")
#: In "income of $2 million on sales of $9 million" the sales are the next figure's.
_BASE_OF_A_RATIO = pattern(r" on (?:[\w-]+ ){1,3}of ?")
_LONGEST_PHRASE = 16


def phrase_after(text: str, *, before_figure: bool) -> str:
    """The start of `text`, as far as it goes on being one noun phrase."""
    end = _PHRASE_END.search(text)
    if before_figure and not end and _BASE_OF_A_RATIO.fullmatch(text):
        return ""
    if before_figure and not end:  # "a gain on land and charges of" leads up to the next figure
        joints = [*(joint.start() for joint in _joints(f"{text} ")), text.rfind(" from ")]
        term = _LEADS_ON.search(text)
        text = text[: max(joints) if max(joints) > 0 else term.start() if term else len(text)]
    words = text[: end.start() if end else len(text)].split(" ")[: _LONGEST_PHRASE + 1]
    return _TRAILING.sub("", " ".join(words))


def without_asides(text: str) -> str:
    return _ASIDE.sub("", text)


def aside_spans(text: str) -> list[tuple[int, int]]:
    return [found.span() for found in _ASIDE.finditer(text)]


def own_clause(text: str, *, follows_figure: bool) -> str:
    """The end of `text`, from where its last clause begins."""
    starts = [found.end() for found in _CLAUSE_START.finditer(text)]
    clause = text[starts[-1] :] if starts else text
    # "And" also joins the words of one name, so it starts a clause only after a whole one.
    verb = _VERB.search(_FILER.sub(lambda found: " " * len(found[0]), clause))
    after = 0 if follows_figure and not starts else verb.end() if verb else len(clause)
    joints = [
        joint
        for joint in _joints(clause)
        if joint.start() >= after or (follows_figure and joint[0][0] == ",")
    ]
    firm = [j for j in joints if j[0][0] == "," or not clause[: j.start()].strip(f" ,{TIME}")]
    return clause[(firm or joints)[-1].end() :] if joints else clause


def _joints(text: str) -> list[re.Match[str]]:
    """Each "and" but that of a name such as "property and equipment"."""
    pairs = [pair.span() for pair in _PAIR.finditer(text)] if " and " in text else []
    return [j for j in _AND.finditer(text) if not any(a < j.end() < b for a, b in pairs)]


def as_line(text: str) -> str:
    """A subject or an object as a line's name, or "" if it only refers to something else."""
    text = " ".join(text.replace(f"{TIME},", " ").replace(TIME, " ").split()).lstrip(",•▪●*- ")
    narrowing = ""
    if opener := _OPENER.match(text):
        text = text[opener.end() :]
        narrowing = found[0] if (found := _NARROWING.match(opener[0])) else ""
    text, verb = _without_verb(text.rpartition(" in the form of ")[2])
    text = _TRAILING.sub("", _LEADING.sub("", text))
    if _REFERS.fullmatch(text):
        text = ""
    after = narrowing[:1].lower() + narrowing[1:] if text or verb else ""
    return " ".join(filter(None, (text, verb, after)))


def split_pair(line: str) -> tuple[str, str] | None:
    """ "Basic and diluted EPS" share their noun, and "sales and net income" do not."""
    first, *others = line.split(" and ")
    if len(others) != 1 or "," in line:
        return None
    noun = others[0].partition(" ")[2] if _MODIFIER.fullmatch(first) else ""
    return f"{first} {noun}".strip(), others[0]


def _without_verb(text: str) -> tuple[str, str]:
    """What is left of "we paid dividends", and the verb if it belongs to the line."""
    text = f"{text} "
    if filer := _FILER.match(text) or _INTENDS.match(text):
        text = text[filer.end() :]
        if spends := re.match(r"(?<!\w)([a-z]+) ", text) if filer[0].endswith("to ") else None:
            return text[spends.end() :], "" if _VERB.fullmatch(spends[1]) else spends[1]
    if acts := _ACTS.match(text):
        return text[acts.end() :], acts["verb"].lower()
    return _BOOKS.sub("", _EXPECTS.sub("", text)), ""
