"""One attempt's evidence for a capable model, cut to the room that there is."""

from dataclasses import dataclass, field
from functools import partial

from lazarus.agents.briefing.layout import Json, Layout, as_json, fitted
from lazarus.models.tokens import estimate_tokens
from lazarus.values.facts import Fact
from lazarus.values.search import Hit


@dataclass
class Brief:
    layout: Layout
    #: Both are in the order in which they claim room.
    facts: list[Fact]
    hits: list[Hit]
    #: Whether tables and figures get ids.
    has_ids: bool
    #: Stand-ins for the pages that are sent as images.
    pictures: list[Hit] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.facts or self.hits)

    def within(self, tokens: int) -> Json:
        """Facts take at most a third. A passage whose tables do not fit goes as plain text."""
        layout = self.layout
        facts = fitted(layout.fact_rows(self.facts), tokens // 3, dict)
        whole = partial(layout.passage_with_facts, shown=set())
        ways = (whole, layout.passage) if self.has_ids else (layout.passage,)
        passages = fitted(self.hits, tokens - estimate_tokens(as_json(facts)), *ways)
        pictures = [hit.model_dump(include={"document", "page", "text"}) for hit in self.pictures]
        return {"facts": facts, "passages": passages, "images": pictures}
