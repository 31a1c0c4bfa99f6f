"""Cutting a run of tokens at its operators, outside its brackets."""

from collections.abc import Sequence

from lazarus.question.subject import (
    Operation,
)
from lazarus.question.tokens import ARITHMETIC, Token, has, has_content

Run = Sequence[Token]
OPERATIONS: dict[str, Operation] = {
    "change": "change", "up": "change", "down": "change", "improve": "change", "worsen": "change",
    "growth": "growth", "faster": "growth", "slower": "growth", "cagr": "cagr",
    "average": "average", "total": "total", "difference": "difference", "ratio": "ratio",
    "margin": "margin",
}  # fmt: skip
#: Operators that are also ordinary words, so that a row may have one in its name.
EVERYDAY = frozenset({"over", "per", "x", "times", "relative to", "/", "+", "less", "net of"})


def split_riders(run: Run) -> tuple[list[Token], list[tuple[str, list[Token]]]]:
    """The line's own tokens, and what it is to exclude or include."""
    plain: list[Token] = []
    riders: list[tuple[str, list[Token]]] = []
    is_open = False
    for token in run:
        ends = token.role in ("comma", "period", "company") or token.role in OPERATIONS
        if token.role in ("excluding", "including"):
            riders.append((token.role, []))
            is_open = True
        elif is_open and not (ends and has_content(riders[-1][1])):
            riders[-1][1].append(token)
        else:
            is_open = False
            plain.append(token)
    return (plain, riders) if has_content(plain) else (list(run), [])


def top_level(run: Run) -> list[int]:
    places, depth = [], 0
    for at, token in enumerate(run):
        depth += (token.role == "open") - (token.role == "close" and depth > 0)
        places += [at] if depth == 0 else []
    return places


def unbracketed(run: Run) -> Run:
    """Without brackets that hold all of its content."""
    opens = next((at for at, token in enumerate(run) if token.role == "open"), None)
    if opens is None:
        return run
    outside = top_level(run)
    if any(run[at].is_content or run[at].role in ARITHMETIC for at in outside):
        return run
    closes = next((at for at in outside if at > opens), len(run))
    return unbracketed([token for at, token in enumerate(run) if at not in (opens, closes)])


def is_operator(run: Run, at: int) -> bool:
    token = run[at]
    if token.role not in ARITHMETIC | {"subtract"}:
        return False
    if token.key == "add back" and not has_sides(run, at):
        return False  # "the depreciation add-back"
    following = next((t for t in run[at + 1 :] if t.role not in ("function", "filler")), None)
    is_time = following is not None and (
        following.role in ("years", "quarters", "months", "last_days", "latest", "trailing")
        or (following.role == "period" and (following.value.through or token.key != "/"))
    )
    is_source = token.key == "per" and at + 1 < len(run) and run[at + 1].key in ("the", "its")
    return token.key not in EVERYDAY or (has_sides(run, at) and not (is_time or is_source))


def has_sides(run: Run, at: int) -> bool:
    return has_content(run[:at]) and has_content(run[at + 1 :])


def cut_at(run: Run, cuts: Sequence[int], *, elided: bool = False) -> list[list[Token]]:
    """Cut only where each side names something. With `elided`, a period or company is enough."""

    def names(piece: Run) -> bool:
        return has_content(piece) or (elided and has(piece, "period", "company"))

    pieces: list[list[Token]] = [[]]
    for at, token in enumerate(run):
        end = next((cut for cut in cuts if cut > at), len(run))
        if at in cuts and names(pieces[-1]) and names(run[at + 1 : end]):
            pieces.append([])
        else:
            pieces[-1].append(token)
    return pieces if has_content(run) else [list(run)]


def find_link(run: Run, opener: int, links: set[str]) -> int | None:
    """The first of these words or roles that has a line between the opener and it, and after it."""
    for at in range(opener + 1, len(run)):
        fits = run[at].role in links or run[at].key in links
        follows = has_content(run[at + 1 :]) or has(run[at + 1 :], "due_year")
        if fits and has_content(run[opener + 1 : at]) and follows:
            return at
    return None


def after_first_measure(run: Run, opener: int) -> int | None:
    """In "what share of cash flow was returned as dividends", any verb links the two measures."""
    first, *later = [at for at in range(opener, len(run)) if run[at].role == "measure"] or [0]
    return first + 1 if later and later[0] > first + 1 else None


def without(run: Run, at: int) -> list[Token]:
    return [*run[:at], *run[at + 1 :]]
