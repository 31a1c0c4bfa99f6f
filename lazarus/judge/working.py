"""The arithmetic that an answer writes out, such as "(177,866 - 135,987) / 135,987 = 30.8%"."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from lazarus.errors import InputError
from lazarus.finance.calculator import parse
from lazarus.judge.figures import Figure

_ASIDE = re.compile(r"\((?:[^()]*[A-Za-z]{2}[^()]*|\d{4})\)|\b(?:USD|dollars|shares|stores)\b")
_WORDS = {
    r"\bdivided by\b|÷": "/",
    r"\bmultiplied by\b|\btimes\b|[×·]|\b[xX]\b": "*",
    r"\bplus\b": "+",
    r"\bminus\b|[−–]": "-",
    r"[\[{]": "(",
    r"[\]}]": ")",
    r"\*\*": "^",
}
_JOINT = re.compile(r"\)*[-+*/^]-?\(*-?")
_EQUALS = re.compile(r"[\s)\]}]*(?:[=≈]|equals|is equal to)\s*(?:approximately|about|~)?\s*")
#: Numbers that any formula may use: a whole, a hundred percent, a change of scale, a year's days.
_ALWAYS = frozenset(map(Decimal, (0, 1, 100, 1000, 1000000, 360, 365, 366)))
_MOST_OPERANDS = 40


@dataclass(frozen=True, eq=False)
class Sum:
    """A run of figures and operators. In `expression`, the figures are f0, f1 and so on."""

    operands: tuple[Figure, ...]
    expression: str
    #: The figure that it is said to equal.
    result: Figure | None

    def parts(self) -> list[str]:
        """Itself and each operation within it, any of which a later line may write out."""
        nodes = ast.walk(parse(self.expression))
        return [ast.unparse(node) for node in nodes if isinstance(node, ast.BinOp)]


def find_sums(text: str, figures: Sequence[Figure]) -> list[Sum]:
    """Each run of figures with only operators and brackets between them."""
    runs: list[list[Figure]] = []
    for figure in figures:
        if runs and _joint(text, runs[-1][-1], figure) and len(runs[-1]) < _MOST_OPERANDS:
            runs[-1].append(figure)
        else:
            runs.append([figure])
    sums = []
    for index, run in enumerate(runs):
        if len(run) > 1 and (expression := _expression(text, run)):
            after = runs[index + 1] if index + 1 < len(runs) else []
            equal = len(after) == 1 and _is_result(text, run, after[0])
            sums.append(Sum(tuple(run), expression, after[0] if equal else None))
    return sums


def is_in_formula(figure: Figure) -> bool:
    """Whether it stands beside an operator, or a word for one, as in "(A + B) / 2"."""
    text, (start, end) = figure.sentence.text, figure.quantity.span
    before, after = _symbols(text[:start][-16:]), _symbols(text[end:][:16])
    worded = re.search(r"\b(?:divid|multipl|subtract)\w+\b[^.;]*\b(?:by|from)\s+$", figure.label)
    return bool(worded or re.search(r"[+*/^]\(*$", before) or re.match(r"\)*[-+*/^]", after))


def is_usual_constant(number: Decimal) -> bool:
    return number in _ALWAYS


def is_small_count(number: Decimal) -> bool:
    return number in range(2, 13) or number == Decimal("0.5")


def invented_constants(expression: str, given: Collection[Decimal]) -> Iterator[Decimal]:
    """The literal numbers in an expression that neither the asker nor a convention supplies."""
    tree = parse(expression)
    excused = {id(node) for parent in ast.walk(tree) for node in _counts(parent)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
            number = Decimal(str(node.value))
            if number not in _ALWAYS and number not in given and id(node) not in excused:
                yield number


def _counts(node: ast.AST) -> Iterator[ast.AST]:
    """Constants that count something: the terms of an average, or the years of a growth rate."""
    match node:
        case ast.BinOp(op=ast.Pow(), right=exponent):
            yield from ast.walk(exponent)
        case ast.BinOp(op=ast.Div(), left=left, right=ast.Constant(value=count) as divisor):
            if _addends(left) == count:
                yield divisor
        case ast.BinOp(op=ast.Mult(), left=left, right=right):
            for half, other in ((left, right), (right, left)):
                if isinstance(half, ast.Constant) and half.value == 0.5 and _addends(other) == 2:
                    yield half


def _addends(node: ast.expr) -> int:
    match node:
        case ast.BinOp(op=ast.Add(), left=left, right=right):
            return _addends(left) + _addends(right)
        case ast.BinOp(op=ast.Mult(), right=right):
            return _addends(right)
        case ast.Call(func=ast.Name(id="sum"), args=arguments):
            return len(arguments)
    return 1


def _symbols(gap: str) -> str:
    gap = _ASIDE.sub("", gap)
    for pattern, symbol in _WORDS.items():
        gap = re.sub(pattern, symbol, gap)
    return gap.replace(" ", "")


def _joint(text: str, first: Figure, second: Figure) -> str:
    gap = text[first.span[1] : second.span[0]]
    if first.sentence is not second.sentence or len(gap) > 80:
        return ""
    if not gap.strip(" )") and second.text.startswith(("-", "−")):
        return f"{gap.strip()}+"  # "5,000 -3,000"
    if gap in ("-", "–") and not _EQUALS.search(first.sentence.text):
        return ""  # a range
    joint = _symbols(gap)
    return joint if _JOINT.fullmatch(joint) else ""


def _expression(text: str, run: Sequence[Figure]) -> str | None:
    """None where the run is only a piece of a formula that has words in it too."""
    joints = [_joint(text, first, second) for first, second in pairwise(run)]
    body = "".join(f"f{index}{joint}" for index, joint in enumerate([*joints, ""]))
    depth = lowest = 0
    for character in body:
        depth += (character == "(") - (character == ")")
        lowest = min(lowest, depth)
    sentence = run[0].sentence.text
    before = _symbols(sentence[: run[0].quantity.span[0]][-40:])
    after = _symbols(sentence[run[-1].quantity.span[1] :][:40])
    if re.search(r"[+*/^]\(*$", before) or re.match(r"\)*[+*/^]", after):
        return None
    expression = "(" * -lowest + body + ")" * (depth - lowest)
    try:
        parse(expression)
    except InputError:
        return None
    return expression


def _is_result(text: str, run: Sequence[Figure], figure: Figure) -> bool:
    gap = _ASIDE.sub("", text[run[-1].span[1] : figure.span[0]])
    if "\n" in gap:  # the next line goes on where it repeats this one's left-hand side
        gap = gap.replace(re.split(r"[=≈]", run[0].sentence.text)[0].strip(), "", 1)
    return bool(_EQUALS.fullmatch(gap)) and not is_in_formula(figure)
