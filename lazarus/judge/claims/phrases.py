"""A sentence with several figures, cut so that each has only the words that are about it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lazarus.finance.catalogue import Catalogue
from lazarus.finance.periods import find_periods
from lazarus.text.sentences import Span

#: Where the words after one figure give way to the words before the next, the surest first.
_BREAKS = tuple(
    map(
        re.compile,
        (
            r"[;:()]|,(?= )| (?:less|plus|minus|versus|vs\.?|against|out of|compared \w+"
            r"|while|but)(?= )"
            r"| as (?!of|a |an |at|well)| (?:owing|thanks) to| after \w+ing| of (?:the|its)(?= $)"
            r"| on (?:high|low|few|more|less|strong|weak)",
            r" and(?= )(?!.* and )",
            r" (?:is|was|are|were|\w+s (?:out|to))(?= )",
            r" (?:on|with|from|to)(?= (?!.* (?:on|with|from|to) ).* of (?:\w+ly |about )?$)",
        ),
    )
)
#: A row's label in brackets, between a line and its figure.
_GLOSS = re.compile(r"\([^()\d]{1,80}\)(?= (?:is|was|are|were|of) )")
_JOINT = re.compile(r"(?:[\s,;:()]|\b(?:and|or|with|on top of|on|after|below|above|against)\b)*")


def phrases_of(sentence: str, figures: Sequence[Span], catalogue: Catalogue) -> Iterator[Span]:
    """For each figure, its place with the words on either side that are its own."""
    letters = list(sentence)
    # Neither "property, plant and equipment" nor "June 30, 2024" comes apart.
    lines = [one.span for one in catalogue.mentioned(sentence)]
    lines += (gloss.span() for gloss in _GLOSS.finditer(sentence))
    for start, end in (*lines, *(one.span for one in find_periods(sentence))):
        letters[start:end] = "x" * (end - start)
    masked, start = "".join(letters), 0
    for (_, end), (limit, _) in pairwise([*figures, (len(sentence), 0)]):
        breaks = _BREAKS if limit < len(sentence) else _BREAKS[:1]
        found = next(filter(None, (one.search(masked, end, limit) for one in breaks)), None)
        yield start, found.start() if found else limit
        joint = _JOINT.match(masked, found.end() if found else limit, limit)
        start = joint.end() if joint else limit
