"""A screen by figures in words, so that the asker can see how it was understood."""

from collections.abc import Iterator

from lazarus.analyst.screens.conditions import Condition, FigureScreen, Limit


def describe(screen: FigureScreen) -> str:
    """Such as "revenue above $100 billion and falling operating income"."""
    joint = " or " if screen.any_of else " and "
    return joint.join(_condition(one) for one in screen.conditions if one.limits or one.order)


def headings(condition: Condition) -> Iterator[str]:
    """One for each figure that is shown for the condition."""
    name = _name(condition)
    if condition.less:
        names = [f"{each}{' growth' * condition.moved}" for each in (name, condition.less.name)]
        names.append("difference")
    elif condition.turned:
        names = [f"{name}, a year before", name]
    else:
        names = [f"{name}, a year before", name, "change"] if condition.moved else [name]
    return (each[:1].upper() + each[1:] for each in names)


def _name(condition: Condition) -> str:
    name = condition.measure.name
    return f"{name} as a share of {condition.per.name}" if condition.per else name


def _condition(condition: Condition) -> str:
    name, limits = _name(condition), condition.limits
    moved = f"yearly change in {name}" if condition.moved else name
    if condition.order:
        text = f"the {'highest' if condition.order > 0 else 'lowest'} {moved}"
        return " ".join((text, *(_limit(limit) for limit in limits if limit.amount)))
    if condition.less:
        text = f"{moved} {'above' if limits[0].side > 0 else 'below'} "
        text += "that in " * condition.moved + condition.less.name
    elif not any(limit.amount for limit in limits):
        words = ("rising", "falling") if condition.moved else ("positive", "negative")
        text = f"{'newly ' * condition.turned}{words[limits[0].side < 0]} {name}"
    else:
        text = f"{moved} {' and '.join(_limit(limit) for limit in limits)}"
    return f"no {text.removeprefix('positive ')}" if condition.negated else text


def _limit(limit: Limit) -> str:
    words = ("at or above", "at or below") if limit.inclusive else ("above", "below")
    return f"{words[limit.side < 0]} {'minus ' * (limit.amount < 0)}{limit.written or 'zero'}"
