"""Experience: what worked, and what did not, on questions like the one at hand."""

from collections.abc import Callable, Sequence
from typing import Literal

from lazarus.values.base import Frozen
from lazarus.values.caller import Caller

_MOST_OF_A_KIND = 2

#: How alike a question is to each of some others, from -1 to 1.
Likeness = Callable[[str, tuple[str, ...]], Sequence[float]]


class Experience(Frozen):
    kind: Literal["strategy", "caution"]
    #: The training question. It is used for matching, and is never put in a prompt.
    question: str
    #: A method, with no figure in it.
    lesson: str
    #: Where it was learned. A caller must be allowed all of these to be given it.
    collections: tuple[str, ...] = ()


class Memory(Frozen):
    entries: tuple[Experience, ...] = ()
    #: The least likeness at which an entry is recalled.
    threshold: float = 1.0

    def recall(self, question: str, caller: Caller, likeness: Likeness) -> tuple[Experience, ...]:
        """The nearest distinct strategies and cautions; nothing if none is near enough."""
        if not self.entries:
            return ()
        scores = likeness(question, tuple(entry.question for entry in self.entries))
        ranked = sorted(zip(scores, self.entries, strict=True), key=lambda pair: -pair[0])
        chosen: dict[str, Experience] = {}
        for score, entry in ranked:
            allowed = caller.collections is None or caller.collections.issuperset(entry.collections)
            room = sum(other.kind == entry.kind for other in chosen.values()) < _MOST_OF_A_KIND
            if score >= self.threshold and allowed and room:
                chosen.setdefault(entry.lesson.casefold(), entry)
        return tuple(chosen.values())
