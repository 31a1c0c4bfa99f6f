"""The arithmetic that a text writes out, such as "(177,866 - 135,987) / 135,987 = 30.8%"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from lazarus.errors import InputError
from lazarus.finance.calculator import parse
from lazarus.judge.claims.statements import FigureClaim

_ASIDE = re.compile(r"\((?:[^()]*[A-Za-z]{2}[^()]*|\d{4})\)|\b(?:USD|dollars|shares|stores)\b")
_SYMBOLS = {
    r"\bdivided by\b|÷": "/",
    r"\bmultiplied by\b|\btimes\b|[×·]|\b[xX]\b": "*",
    r"\bplus\b": "+",
    r"\bminus\b|\bless\b(?! than)|[−–]": "-",
    r"[\[{]": "(",
    r"[\]}]": ")",
    r"\*\*": "^",
}
#: An operand may have its name before it, as in "÷ net sales of $159 million".
_JOINT = re.compile(r"(\)*[-+*/^]-?\(*-?)(?:[A-Za-z&'\d]*(?:of|:))?")
_EQUALS = re.compile(
    r"[\s)\]},]*(?:[=≈]|equals|is equal to|gives|is|which is)\s*(?:approximately|about|~)?\s*"
)
_MOST_OPERANDS = 40
_REACH = 40


@dataclass(frozen=True, eq=False)
class Equation:
    """A run of figures and operators. In `expression`, the figures are f0, f1 and so on."""

    operands: tuple[FigureClaim, ...]
    expression: str
    #: The figure that it is said to equal.
    result: FigureClaim | None


def find_equations(text: str, figures: Sequence[FigureClaim]) -> list[Equation]:
    """Each run of figures with only operators and brackets between them."""
    runs: list[list[FigureClaim]] = []
    for figure in figures:
        if runs and len(runs[-1]) < _MOST_OPERANDS and _joint(text, runs[-1][-1], figure):
            runs[-1].append(figure)
        else:
            runs.append([figure])
    found = []
    for run, after in pairwise([*runs, []]):
        if len(run) > 1 and (expression := _expression(text, run)):
            is_equal = len(after) == 1 and _is_result(text, run, after[0])
            found.append(Equation(tuple(run), expression, after[0] if is_equal else None))
    return found


def is_in_formula(text: str, figure: FigureClaim) -> bool:
    """Whether it stands beside an operator, or a word for one, as in "(A + B) / 2"."""
    before, after = _around(text, figure, figure)
    words = text[max(0, figure.span[0] - 2 * _REACH) : figure.span[0]]
    is_worded = re.search(r"(?i)\b(?:divid|multipl|subtract)\w+\b[^.;]*\b(?:by|from)\s+$", words)
    return bool(is_worded or re.search(r"[+*/^]\(*$", before) or re.match(r"\)*[-+*/^]", after))


def _around(text: str, first: FigureClaim, last: FigureClaim) -> tuple[str, str]:
    """The symbols just before and after, on the same line."""
    before = text[max(0, first.span[0] - _REACH) : first.span[0]].rpartition("\n")[2]
    after = text[last.span[1] : last.span[1] + _REACH].partition("\n")[0]
    return _symbols(before.lstrip(" *+")), _symbols(after)


def _symbols(gap: str) -> str:
    gap = _ASIDE.sub("", gap)
    for pattern, symbol in _SYMBOLS.items():
        gap = re.sub(pattern, symbol, gap)
    return gap.replace(" ", "")


def _joint(text: str, first: FigureClaim, second: FigureClaim) -> str:
    if first.context is not second.context or second.span[0] - first.span[1] > 2 * _REACH:
        return ""
    gap = text[first.span[1] : second.span[0]]
    if not gap.strip(" )") and second.text.startswith(("-", "−")):
        return f"{gap.strip()}+"  # "5,000 -3,000"
    if gap in ("-", "–") and "=" not in first.sentence:
        return ""  # a range
    joint = _JOINT.fullmatch(_symbols(gap))
    return joint[1] if joint else ""


def _expression(text: str, run: Sequence[FigureClaim]) -> str | None:
    """None where the run is only a piece of a formula that has words in it too."""
    joints = [_joint(text, first, second) for first, second in pairwise(run)]
    body = "".join(f"f{index}{joint}" for index, joint in enumerate([*joints, ""]))
    depth = lowest = 0
    for character in body:
        depth += (character == "(") - (character == ")")
        lowest = min(lowest, depth)
    before, after = _around(text, run[0], run[-1])
    if re.search(r"[+*/^]\(*$", before) or re.match(r"\)*[+*/^]", after):
        return None
    expression = "(" * -lowest + body + ")" * (depth - lowest)
    try:
        parse(expression)
    except InputError:
        return None
    return expression


def _is_result(text: str, run: Sequence[FigureClaim], figure: FigureClaim) -> bool:
    gap = _ASIDE.sub("", text[run[-1].span[1] : figure.span[0]][: 10 * _REACH])
    if "\n" in gap:  # the next line goes on where it repeats this one's left-hand side
        gap = gap.replace(re.split(r"[=≈]", run[0].sentence)[0].strip(), "", 1)
    return bool(_EQUALS.fullmatch(gap)) and not is_in_formula(text, figure)
