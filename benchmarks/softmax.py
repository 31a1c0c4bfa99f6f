"""Weights for a choice among a shortlist's candidates and "none of these", fitted by company."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

FOLDS = 5


@dataclass
class Shortlist:
    company: str
    features: np.ndarray
    #: Which candidates have the right value. None does where the answer is "none of these".
    right: np.ndarray
    #: For each candidate, which others have its value.
    alike: np.ndarray


def chances(weights, shortlist):
    odds = np.exp(np.clip(shortlist.features @ weights, -40, 40))
    return odds / (1 + odds.sum())


def fit_softmax(lists, prior, pull, used=1, bounds=None):
    """The likeliest weights, drawn towards `prior`. Those that are not `used` stay there."""
    features = np.concatenate([each.features for each in lists])
    right = np.concatenate([each.right for each in lists])
    owner = np.repeat(np.arange(len(lists)), [len(each.right) for each in lists])
    is_none = np.array([not each.right.any() for each in lists])

    def loss(weights):
        odds = np.exp(np.clip(features @ weights, -40, 40))
        every, won = 1 + np.bincount(owner, odds), is_none + np.bincount(owner, odds * right)
        total = pull * ((weights - prior) ** 2).sum() - np.log(won / every).sum()
        slope = (odds / every[owner] - odds * right / won[owner]) @ features
        return total, (slope + 2 * pull * (weights - prior)) * used

    return minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds).x


def cross_validate(lists, fit: Callable, levels) -> str:
    """How often the first candidate is right, in all and from each of these confidences."""
    confidence, right, present = map(
        np.array, zip(*_firsts(lists, left_out(lists, fit)), strict=True)
    )
    bands = ", ".join(
        f"from {least}: {right[confidence >= least].sum()} right of {(confidence >= least).sum()}"
        for least in sorted(levels)
    )
    return f"first in {right.sum()} of the {present.sum()} lists that have it; {bands}"


def left_out(lists, fit: Callable) -> Callable:
    """From a shortlist to the weights that were fitted without its company."""
    fitted = [fit([each for each in lists if _fold(each) != fold]) for fold in range(FOLDS)]
    return lambda shortlist: fitted[_fold(shortlist)]


def _fold(shortlist) -> int:
    return zlib.crc32(shortlist.company.encode()) % FOLDS


def _firsts(lists, weights: Callable) -> Iterator[tuple[float, bool, bool]]:
    for each in lists:
        chance = chances(weights(each), each)
        best = chance.argmax()
        yield chance[each.alike[best]].sum(), each.right[best], each.right.any()
