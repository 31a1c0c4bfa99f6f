"""What a process remembers about the filings that it used last."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class GroupedCache:
    """Values in groups; the least recently used group is dropped whole."""

    def __init__(self, groups: int) -> None:
        self._limit = groups
        self._groups: OrderedDict[Hashable, dict[Hashable, Any]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, group: Hashable, key: Hashable, build: Callable[[], T]) -> T:
        with self._lock:
            values = self._groups.setdefault(group, {})
            self._groups.move_to_end(group)
            while len(self._groups) > self._limit:
                self._groups.popitem(last=False)
        # Built outside the lock: two threads may both build, but neither waits on the other.
        if key not in values:
            values[key] = build()
        return cast("T", values[key])
