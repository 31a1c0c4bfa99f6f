"""Each paragraph of one filing paired with its version in another, and what differs."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from lazarus import deadline
from lazarus.analyst.changes.paragraphs import FilingText, Paragraph, Shingle, squashed
from lazarus.values.changes import ChangeKind

Span = tuple[int, int]
#: Two paragraphs are versions of one from this share of their runs of three words.
_ALIKE = 0.3
#: A run that more paragraphs than this share is boilerplate. Skipping it keeps pairing linear.
_COMMONEST = 25
#: With less new wording than this, an unpaired paragraph was only moved, split or merged.
_NOVEL = 0.2
BOILERPLATE = 0.2
#: It lists every subject, and says nothing of any.
_SAFE_HARBOR = re.compile(r"forward.looking statements|safe harbor", re.IGNORECASE)
#: A release's may go on over a page with no heading, and is known by its length.
_MANY_RISKS = 6
#: How much a word counts in each section. Results are told afresh in every filing.
_SECTION_WEIGHTS = (
    (re.compile(r"Risk Factors|Legal|Litigation|Contingenc|Subsequent|Controls"), 2.0),
    (re.compile(r"^Exhibit(?! 13| 99)|Exhibits|Signatures"), BOILERPLATE),
    (re.compile(r"^$"), 0.3),
)
_RESULTS = re.compile(r"\b(?:in|de)creased?\b.*(?:[$%]|\bdue to|driven)|\d.*\bdriven\b")
_TOKEN = re.compile(r"\w+(?:[.,]\d+)*")


@dataclass(frozen=True)
class Pair:
    kind: ChangeKind
    before: Paragraph | None
    after: Paragraph | None
    #: How much it is likely to matter.
    weight: float

    @property
    def shown(self) -> Paragraph:
        paragraph = self.after or self.before
        assert paragraph is not None
        return paragraph


def align(old: FilingText, new: FilingText) -> tuple[list[Pair], list[Paragraph]]:
    """The changes, weightiest first, and the paragraphs of `new` that are as they were."""
    before, after = list(old.paragraphs), list(new.paragraphs)
    same = [two for _, two in _take_equal(before, after, lambda p: squashed(p.text))]
    pairs = [Pair("rolled", *two, 0) for two in _take_equal(before, after, lambda p: p.words)]
    for one, two in _take_alike(before, after):
        weight = _weight(two, old) + _weight(one, new) / 2
        pairs.append(Pair("reworded", one, two, weight))
    for paragraph in after:
        if old.novelty(paragraph.words) < _NOVEL:
            same.append(paragraph)
        else:
            pairs.append(Pair("added", None, paragraph, _weight(paragraph, old)))
    pairs += (
        Pair("removed", paragraph, None, _weight(paragraph, new) / 2)
        for paragraph in before
        if new.novelty(paragraph.words) >= _NOVEL
    )
    return sorted(pairs, key=lambda pair: (pair.kind == "rolled", -pair.weight)), same


def changed_words(before: str, after: str) -> tuple[list[Span], list[Span]]:
    """Where each text has a run of words that the other lacks."""
    old, new = list(_TOKEN.finditer(before)), list(_TOKEN.finditer(after))
    steps = LCSseq.opcodes([word[0].lower() for word in old], [word[0].lower() for word in new])
    cut = [(s.src_start, s.src_end) for s in steps if s.tag in ("delete", "replace")]
    put = [(s.dest_start, s.dest_end) for s in steps if s.tag in ("insert", "replace")]
    return (
        [(old[start].start(), old[end - 1].end()) for start, end in cut],
        [(new[start].start(), new[end - 1].end()) for start, end in put],
    )


def section_weight(paragraph: Paragraph) -> float:
    is_list_of_risks = paragraph.text.count("; ") >= _MANY_RISKS and not paragraph.section
    if is_list_of_risks or _SAFE_HARBOR.search(f"{paragraph.heading} {paragraph.text[:200]}"):
        return BOILERPLATE
    return next((w for named, w in _SECTION_WEIGHTS if named.search(paragraph.section)), 1.0)


def tells_results(text: str) -> bool:
    """Whether it says how a figure moved in the period, which every filing says anew."""
    return bool(_RESULTS.search(text[:300]))


def _take_equal(
    before: list[Paragraph], after: list[Paragraph], key: Callable[[Paragraph], Hashable]
) -> list[tuple[Paragraph, Paragraph]]:
    """Pair those with one key, in reading order, and take them out of both lists."""
    waiting = defaultdict(list)
    for paragraph in reversed(before):
        waiting[key(paragraph)].append(paragraph)
    pairs = [(found.pop(), two) for two in after if (found := waiting.get(key(two)))]
    return _taken(pairs, before, after)


def _take_alike(
    before: list[Paragraph], after: list[Paragraph]
) -> list[tuple[Paragraph, Paragraph]]:
    """The same for those that share most wording, the closest pairs first."""
    pairs, used = [], set()
    for _, one, two in sorted(_likenesses(before, after), key=lambda found: -found[0]):
        if one not in used and two not in used:
            used |= {one, two}
            pairs.append((one, two))
    return _taken(pairs, before, after)


def _likenesses(
    before: Sequence[Paragraph], after: Sequence[Paragraph]
) -> Iterator[tuple[float, Paragraph, Paragraph]]:
    holders: dict[Shingle, list[Paragraph]] = defaultdict(list)
    for paragraph in before:
        for shingle in paragraph.shingles:
            holders[shingle].append(paragraph)
    for two in after:
        deadline.check()
        found = (holders.get(shingle, ()) for shingle in sorted(two.shingles))
        shared = Counter(one for some in found if len(some) <= _COMMONEST for one in some)
        for one, _ in shared.most_common(5):
            likeness = (
                2 * len(one.shingles & two.shingles) / (len(one.shingles) + len(two.shingles))
            )
            # Under one heading, less wording need be shared.
            likeness += 0.1 * (one.heading == two.heading) + 0.05 * (one.section == two.section)
            if likeness >= _ALIKE + 0.05:
                yield likeness, one, two


def _taken(
    pairs: list[tuple[Paragraph, Paragraph]], before: list[Paragraph], after: list[Paragraph]
) -> list[tuple[Paragraph, Paragraph]]:
    used = {paragraph for pair in pairs for paragraph in pair}
    before[:] = (paragraph for paragraph in before if paragraph not in used)
    after[:] = (paragraph for paragraph in after if paragraph not in used)
    return pairs


def _weight(paragraph: Paragraph, other: FilingText) -> float:
    """Its wording that is nowhere in the other filing. A wholly new word counts most."""
    new = len(paragraph.shingles - other.shingles) + 4 * len(set(paragraph.words) - other.words)
    return new * section_weight(paragraph) * (0.4 if tells_results(paragraph.text) else 1)
