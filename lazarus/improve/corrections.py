"""From one corrected answer to a skill: what this firm means by a phrase, for that company."""

import re
from collections.abc import Iterator, Sequence

from lazarus.analyst.choosing.rows import row_name
from lazarus.engine import Engine
from lazarus.eval.items import Item
from lazarus.improve.gate import Gate, GateRuling
from lazarus.improve.releases import differences, record_ruling, release
from lazarus.improve.run import Release
from lazarus.improve.scorer import Journal, Scorer
from lazarus.improve.tracing import plan_search, trace
from lazarus.question.request import Request
from lazarus.skills.skill import Skill, has_any, words_of
from lazarus.store.view import CorpusView
from lazarus.values.caller import Caller

#: Each draft costs a question or more, and someone is waiting.
_MOST_DRAFTS = 6
_UNTRACED = "No printed row gives that figure under other words, so there is nothing to learn."


class Lesson(Release):
    #: Why it was admitted or not, in a sentence.
    reason: str
    learned: tuple[str, ...] = ()
    #: The snapshot that holds it, or else the one in force.
    snapshot: str


def draft_skills(
    request: Request, case: Item, labels: Sequence[str], corpus: CorpusView
) -> list[Skill]:
    """Aliases from the asker's phrase to the `labels`, and to rows that give the right figure."""
    companies = [company for company in request.scope.companies if company.filings]
    if len(companies) != 1 or not case.gold.figures:
        return []
    company = companies[0]
    spellings = [request.text[slice(*span)] for span in company.spans]
    spellings += (company.name, *(filing.ticker or "" for filing in company.filings))
    about = tuple(dict.fromkeys(filter(None, map(_plain_name, spellings))))
    found = trace(plan_search(case, corpus), corpus)
    rows = [row_name(one.facts[0]) for one in found if len(one.facts) == 1]
    meanings = dict.fromkeys(map(_plain, (*labels, *(one.wording for one in found), *rows)))
    skills = [
        Skill(
            name="read." + re.sub(r"[^a-z0-9]+", "-", f"{phrase} {company.name}".lower())[:70],
            failure="wrong_cell",
            summary=f'Read "{phrase}" as "{meaning}" for {company.name or "these filings"}.',
            stage="decomposition",
            when=(phrase,),
            about=about if company.spans else (),
            catalogue={"aliases": {phrase: meaning}},
        )
        for phrase in dict.fromkeys(_phrases(request))
        for meaning in meanings
        if meaning and meaning != phrase
    ]
    return skills[:_MOST_DRAFTS]


def submit(
    engine: Engine, drafts: Sequence[Skill], case: Item, protected: Sequence[Item], caller: Caller
) -> Lesson:
    """Put each draft to the gate, and release the first that it admits.

    A skill changes everyone's answers, so it comes into force at once only from a reviewer of
    every collection. Anyone else's is a proposal.
    """
    base = engine.registry.current()
    # The gate needs no model, so this sends nothing out and takes seconds.
    scorer = Scorer(engine.variant(reasoner="builtin"), Journal(None))
    reason = _UNTRACED
    for skill in drafts:
        reached = [item for item in protected if skill.applies_to(item.question)]
        patch = {"skills": [skill.model_dump(mode="json", exclude_defaults=True)]}
        outcome = Gate(scorer, {"protected": reached}).consider(patch, [case], base, None)
        ruling = record_ruling(engine, GateRuling.of(0, skill.failure, patch, outcome), caller)
        if ruling.accepted:
            may_promote = caller.role != "reader" and caller.collections is None
            # Promoting over a change that was made meanwhile would silently undo it.
            waits = not may_promote or engine.registry.current().id != base.id
            note = f"From answer {case.id}."
            release(engine, "propose" if waits else "promote", outcome[0], note, caller)
            return Lesson(
                state="proposed" if waits else "promoted",
                reason=skill.summary + " An administrator must approve it." * waits,
                learned=tuple(differences(base, outcome[0])),
                snapshot=outcome[0].id,
            )
        # That a draft did not help says less than that it did harm.
        if reason == _UNTRACED or len(ruling.deltas) > 1:
            reason = f"The gate refused it. {ruling.reason}"
    return Lesson(state="unchanged", reason=reason, snapshot=base.id)


def _phrases(request: Request) -> Iterator[str]:
    """The words that name each line, where they stand together in the question."""
    nodes = list(request.subject.walk()) if request.subject else []
    lines = [node.whole for node in nodes if node.whole] + (nodes[0].lines() if nodes else [])
    for line in lines:
        spans = [w.span for w in line.words if w.standing in ("name", "head", "attached")]
        whole = request.text[min(spans)[0] : max(spans)[1]] if spans else ""
        fitting = (text for text in (line.text, whole) if text and has_any(request.text, [text]))
        yield from filter(None, [" ".join(words_of(next(fitting, "")))])


def _plain(label: str) -> str:
    """Its words, without footnote marks or dates. A skill may hold no figure."""
    return " ".join(word for word in words_of(label) if not any(map(str.isdigit, word)))


def _plain_name(name: str) -> str:
    return " ".join(words_of(re.sub(r"['’]s?$", "", name)))
