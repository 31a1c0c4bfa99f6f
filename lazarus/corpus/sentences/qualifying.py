"""The clause that a figure stands in, and the basis that the words of that clause give it."""

from dataclasses import replace

from lazarus.corpus.sentences.stated import StatedFigure
from lazarus.corpus.sentences.vocabulary import any_of, basis_of, pattern

#: How far before and after a figure its words are looked for. It keeps the reading linear.
BEHIND, AHEAD = 320, 200
_DONE = pattern(rf"\bwe (?:had|reported|recorded|{any_of('acts')})")
#: "On a constant currency basis, sales were ..."
_FRONTED = pattern(r"(?:on|in|at) (?:an? )?[\w -]{3,30} (?:basis|currency|terms),")
_OF_THE_WHOLE = pattern(r"(?:\d|illion) of the $")
_CLAUSE_OPENS = pattern(rf"[;:]|, and\b|{any_of('joins', 'explains')}")
_TAIL_ENDS = pattern(rf"[;,(]| and | or |{any_of('joins', 'explains', 'compares')}|[$€£]|\d%")


def with_basis(
    figure: StatedFigure,
    earlier: StatedFigure | None,
    sentence: str,
    expects_from: int,
    *,
    former: bool,
) -> StatedFigure:
    """Add the span of the figure's clause, and the basis that its words give."""
    start, end = figure.span
    opening = earlier.clause[0] if earlier else _clause_start(sentence, figure)
    limit = min(len(sentence), end + AHEAD)
    tail = _TAIL_ENDS.search(sentence, figure.clause[1], limit)
    closing = tail.start() if tail else limit
    fronted = _FRONTED.match(sentence) if not earlier or earlier.line == figure.line else None
    words = f"{fronted[0] if fronted else ''} | {figure.line} | {sentence[end:closing]}"
    found = list(basis_of(words))
    if "averaged" in sentence[max(opening, start - 30) : start]:
        found.append("average")
    if earlier and earlier.line == figure.line and figure.comparative:
        found += [basis for basis in earlier.basis if basis != "guidance"]
    is_done = _DONE.search(sentence, max(expects_from, opening, 0), figure.clause[1])
    # "$5 million of the $12 million balance is expected to ..." expects only the first.
    is_whole = _OF_THE_WHOLE.search(sentence, max(0, start - 20), start)
    if expects_from < start and (not figure.comparative or former) and not (is_done or is_whole):
        found.append("guidance")
    return replace(figure, clause=(opening, closing), basis=tuple(dict.fromkeys(found)))


def _clause_start(sentence: str, figure: StatedFigure) -> int:
    start = figure.span[0]
    floor = max(0, start - BEHIND)
    first_word = figure.line.partition(" ")[0]
    named = sentence.rfind(first_word, floor, start) if first_word else -1
    opens = list(_CLAUSE_OPENS.finditer(sentence, floor, start if named < 0 else named))
    return opens[-1].end() + 1 if opens else floor
