"""The parts that one set of settings calls for, each made when it is first used."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from lazarus.agents.briefing.facts import FactFinder
from lazarus.agents.builtin import BuiltinReasoner, every_page, kinds_of_answer, retrieved_pages
from lazarus.agents.compact_reasoner import CompactReasoner
from lazarus.agents.inquiry import ladder
from lazarus.agents.judging import JudgeAgent
from lazarus.agents.llm_reasoner import LlmReasoner
from lazarus.agents.orchestrator import Orchestrator, Reasoner
from lazarus.agents.referees import NO_COMPANY, NO_FILING, BlindReferee, OracleReferee
from lazarus.agents.review import Reviewer
from lazarus.analyst.analyst import Analyst
from lazarus.corpus.identity.gazetteer import Gazetteer, load_gazetteer
from lazarus.errors import InputError
from lazarus.finance.catalogue import catalogue_at
from lazarus.judge.judge import Judge
from lazarus.judge.proofs.entailment import Entailer
from lazarus.models.embedder import Embedder
from lazarus.models.entailment import EntailmentModel
from lazarus.models.llm import LanguageModel
from lazarus.models.reranker import Reranker
from lazarus.retrieval.retriever import Retriever
from lazarus.settings import Settings
from lazarus.skills.skill import Skill
from lazarus.values.answer import Attempt


class Wiring:
    def __init__(self, settings: Settings, sibling: "Wiring | None" = None) -> None:
        """A sibling lends the models that both name, so that they load only once."""
        if settings.reasoner == "llm" and not settings.llm_model:
            raise InputError("The llm reasoner needs a model: set LAZARUS_LLM_MODEL.")
        self._settings = settings
        self.embedder: Embedder = Embedder(settings)
        self.reranker: Reranker = Reranker(settings)
        if sibling and sibling._agrees(settings, "embedder"):
            self.embedder = sibling.embedder
        if sibling and sibling._agrees(settings, "reranker"):
            self.reranker = sibling.reranker
        self.entailer: Entailer = Entailer(EntailmentModel(settings))
        if sibling and sibling._agrees(settings, "entailment_model"):
            self.entailer = sibling.entailer
        self.llm = self._language_model(settings.llm_model)
        self.reviewer = self._language_model(settings.llm_judge_model) or self.llm
        self._analysts = lru_cache(maxsize=64)(self._build_analyst)
        self._embedded = lru_cache(maxsize=2)(self._embed)

    @cached_property
    def gazetteer(self) -> Gazetteer:
        return load_gazetteer(self._settings)

    @cached_property
    def retriever(self) -> Retriever:
        catalogue = self.analyst().catalogue
        return Retriever(self._settings, self.embedder, self.reranker, catalogue)

    def analyst(self, entries: Sequence[Mapping[str, Any]] = ()) -> Analyst:
        """The analyst, with these entries laid over its catalogue."""
        return self._analysts(json.dumps(list(entries)))

    def analyst_for(self, skills: Sequence[Skill]) -> Analyst:
        return self.analyst([skill.catalogue for skill in skills if skill.catalogue])

    def orchestrator(
        self, skills: Sequence[Skill], oracle: Callable[[Attempt], bool] | None = None
    ) -> Orchestrator:
        """An `oracle` decides on retries in the judge's place."""
        settings, analyst = self._settings, self.analyst_for(skills)
        # `builtin` is a promise that no text leaves the machine, for a review or anything else.
        llm = None if settings.reasoner == "builtin" else self.llm
        model = self.reviewer if llm and settings.llm_judge else None
        reviewer = Reviewer(model, round(settings.thresholds[0] * 0.9, 3)) if model else None
        # A model or, where `builtin` is held to it, a wider search may yet find the period.
        is_fixed = not (llm or settings.retrieved_only)
        hopeless = NO_FILING if is_fixed else NO_COMPANY
        blind = BlindReferee(min(settings.thresholds), hopeless, settings.retry_unproved)
        return Orchestrator(
            ladder(settings),
            self.retriever,
            self._builtin_reasoner(analyst),
            self._model_reasoner(llm, analyst) if llm else None,
            settings.reasoner == "auto",
            JudgeAgent(Judge(settings, analyst, self.gazetteer, self.entailer), reviewer),
            OracleReferee(oracle, blind) if oracle else blind,
        )

    def likeness(self, question: str, others: tuple[str, ...]) -> list[float]:
        """The cosine between a question and each of some others."""
        scores: list[float] = (self._embedded(others) @ self._embed((question,))[0]).tolist()
        return scores

    def _builtin_reasoner(self, analyst: Analyst) -> Reasoner:
        kinds = kinds_of_answer(analyst, self.retriever) if self._settings.facts else ()
        readable = retrieved_pages if self._settings.retrieved_only else every_page
        return BuiltinReasoner(kinds, self.retriever, readable)

    def _model_reasoner(self, model: LanguageModel, analyst: Analyst) -> Reasoner:
        finder = FactFinder(analyst) if self._settings.facts else None
        if self._settings.llm_compact:
            return CompactReasoner(model, finder)
        return LlmReasoner(self._settings, model, finder)

    def _agrees(self, settings: Settings, model: str) -> bool:
        names = (model, "quantize", "models_dir")
        return all(getattr(self._settings, name) == getattr(settings, name) for name in names)

    def _embed(self, texts: tuple[str, ...]) -> Any:
        return self.embedder.embed_passages(list(texts))

    def _build_analyst(self, extras: str) -> Analyst:
        catalogue = catalogue_at(self._settings.catalogue, json.loads(extras))
        return Analyst(catalogue, self.gazetteer, self._relevance)

    def _relevance(self, query: str, texts: Sequence[str]) -> list[float] | None:
        return self.retriever.relevance(query, texts)

    def _language_model(self, name: str | None) -> LanguageModel | None:
        return LanguageModel(self._settings, name) if name and self._settings.llm_model else None
