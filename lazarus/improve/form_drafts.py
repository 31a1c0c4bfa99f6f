"""Drafting skills for a small model: the arithmetic that gives the gold figure, by kind."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from lazarus.agents.briefing.facts import FactFinder
from lazarus.agents.forms import fillings, kind_of_question, letters_of
from lazarus.engine import Engine
from lazarus.eval.items import Item
from lazarus.improve.candidates import LEAST_SUPPORT
from lazarus.improve.splits import subject
from lazarus.improve.tracing import is_near
from lazarus.question.request import Request
from lazarus.store.view import CorpusView
from lazarus.values.search import Filters

#: Simplest first. The first is a printed figure, which needs no skill.
_FORMS = (
    "a", "a-b", "a+b", "a/b", "(a-b)/b", "avg(a,b)", "a/(a+b)", "a/b*365",
    "a+b+c", "a+b-c", "a-b-c", "a/avg(b,c)", "(a+b)/c", "(a-b)/c", "a/(b+c)", "a/(b-c)",
    "avg(a,b)/c*365", "a+b+c+d", "a+b+c-d", "a+b-c-d", "a/b-c/d", "(a-b)/(c-d)",
    "(a+b+c)/d",
)  # fmt: skip
#: Among more facts than this, some form would give any figure by chance.
_MOST_FACTS = 5


def draft_forms(
    engine: Engine, tune: Sequence[Item]
) -> Iterator[tuple[dict[str, Any], list[Item]]]:
    """A patch for each kind of question that took arithmetic twice or more, with its questions."""
    finder = FactFinder(engine.wiring.analyst())
    by_kind: dict[str, list[tuple[Item, str]]] = defaultdict(list)
    for item in (one for one in tune if one.gold.figures and not (one.missing or one.history)):
        corpus = engine.corpus(filters=Filters(sha256=item.sha256))
        request = finder.analyst.read(item.question, corpus)
        if (form := _form_of(item, request, finder, corpus)) and len(letters_of(form)) > 1:
            by_kind[kind_of_question(request)].append((item, form))
    for kind, cases in sorted(by_kind.items()):
        if len({subject(item) for item, _ in cases}) >= LEAST_SUPPORT:
            forms = [form for form, _ in Counter(form for _, form in cases).most_common()]
            skill = {
                "name": f"forms.{kind}",
                "failure": "wrong_operation",
                "summary": f"Work it out as {' or '.join(forms)}.",
                "stage": "synthesis",
                "kind": kind,
                "forms": forms,
            }
            yield {"skills": [skill]}, [item for item, _ in cases]


def _form_of(item: Item, request: Request, finder: FactFinder, corpus: CorpusView) -> str:
    """The simplest form that gives the gold figure from the first facts that a model is shown."""
    found = finder.find(request, corpus, _MOST_FACTS)[:_MOST_FACTS]
    amounts = {f"f{number}": entry.amount for number, entry in enumerate(found)}
    for form in _FORMS:
        factors = (1, 100) if "/" in form else (1,)
        results = (result * factor for _, result in fillings(form, amounts) for factor in factors)
        if any(is_near(result, item.gold.figures) for result in results):
            return form
    return ""
