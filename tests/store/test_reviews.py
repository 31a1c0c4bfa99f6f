import pytest

from lazarus.errors import StoreError
from lazarus.store.reviews import AlreadyDecidedError, QueuedReview, Reviews

ENTRIES = [
    QueuedReview(1, "a", ["deals"]),
    QueuedReview(2, "b", None),
    QueuedReview(3, "c", ["deals"]),
]


@pytest.fixture
def reviews(store):
    reviews = Reviews(store.database)
    reviews.extend(ENTRIES[:2])
    reviews.extend(ENTRIES)  # as a second replica would
    return reviews


def test_pages_and_totals_count_only_what_may_be_seen(reviews):
    assert reviews.find(lambda _: True, 2, state="pending") == (ENTRIES[:0:-1], {"": 3})
    assert reviews.find(lambda seen: seen == ["deals"], 5, 1) == (ENTRIES[:1], {"": 2})
    assert reviews.find(lambda _: False) == ([], {})


def test_a_decision_that_cannot_be_recorded_is_not_made(reviews):
    def fail(_connection):
        raise StoreError("The disk is full.")

    with pytest.raises(StoreError):
        reviews.settle("a", "approved", fail)
    reviews.settle("a", "rejected", lambda _connection: None)
    with pytest.raises(AlreadyDecidedError):
        reviews.settle("a", "approved", fail)
