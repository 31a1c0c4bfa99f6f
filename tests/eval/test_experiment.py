from collections import Counter

from lazarus.eval.experiment import choose
from lazarus.eval.items import Gold, Item

ITEMS = [
    Item(id=str(n), question="?", gold=Gold(text=""), kind="rare" if n % 5 == 0 else "usual")
    for n in range(100)
]


def ids(*arguments, items=ITEMS):
    return {item.id for item in choose(items, *arguments)}


def test_a_sample_depends_on_the_seed_and_not_on_the_order_of_the_file():
    assert ids(10, False, 0) == ids(10, False, 0, items=ITEMS[::-1])
    assert ids(10, False, 0) != ids(10, False, 1)


def test_a_larger_sample_keeps_a_smaller_one():
    assert ids(10, False, 0) < ids(30, False, 0)
    assert ids(10, True, 0) < ids(30, True, 0)


def test_a_stratified_sample_keeps_each_share():
    for seed in range(5):
        kinds = Counter(item.kind for item in choose(ITEMS, 20, True, seed))
        assert kinds == {"usual": 16, "rare": 4}
