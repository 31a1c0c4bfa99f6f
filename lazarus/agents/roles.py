"""Analyst roles: specialists who each read the passages before one answer is written."""

import re
from typing import NamedTuple

from pydantic import BaseModel

from lazarus.agents.briefing.layout import Json, as_json
from lazarus.agents.consult import consult
from lazarus.agents.inquiry import Inquiry, Rung
from lazarus.agents.prompts import DATA_ONLY
from lazarus.models.llm import LanguageModel
from lazarus.models.tokens import estimate_tokens

_MOST_ROLES = 3
_LONGEST_NOTES = 600
_NOTE_TOKENS = 2000


class Role(NamedTuple):
    name: str
    brief: str
    #: The words of a question that call for it.
    cues: str

    @property
    def prompt(self) -> str:
        return (
            f"You are a {self.name} analyst reading SEC filings. {self.brief} Note in a few "
            f"sentences what the passages say on the question, with their ids. {DATA_ONLY}"
        )


class RoleNotes(BaseModel):
    notes: str


GENERAL = Role("general", "Find what answers the question most directly.", "")
SPECIALISTS = (
    Role(
        "quantitative",
        "Find the exact lines, periods and scales, and the formula that joins them.",
        r"how (much|many)|ratio|margin|growth|percent|average|total|change|revenue|sales|income|"
        r"cash|debt|cost|expen|spen[dt]|profit|earnings|equity|assets|liabilities|eps|capex|%",
    ),
    Role(
        "market",
        "Attend to demand, prices, competition, currencies and rates.",
        r"market|compet|demand|pric|inflation|currenc|exchange|interest rate|industry|outlook|why|"
        r"drove|driver",
    ),
    Role(
        "legal",
        "Attend to proceedings, regulation, contingencies and the exact terms of agreements.",
        r"legal|litigat|lawsuit|regulat|settle|contingen|complian|covenant|patent|investigat|risk",
    ),
    Role(
        "company",
        "Attend to segments, products, deals, strategy and management.",
        r"segment|product|acqui|merger|divest|strateg|ceo|cfo|board|director|employee|customer",
    ),
)


def pick_roles(question: str) -> tuple[Role, ...]:
    """The specialists whose field the question touches most, or else the generalist."""
    cues = {role: len(re.findall(rf"\b(?:{role.cues})", question.lower())) for role in SPECIALISTS}
    called = sorted((role for role in cues if cues[role]), key=lambda role: -cues[role])
    return tuple(called[:_MOST_ROLES]) or (GENERAL,)


def role_notes(model: LanguageModel, inquiry: Inquiry, rung: Rung, given: Json) -> dict[str, str]:
    """Each role's notes on the evidence, for as long as the answer itself stays affordable."""
    user, notes = as_json(given | {"question": inquiry.question}), {}
    for role in pick_roles(inquiry.question):
        if inquiry.budget.tokens < 2 * (estimate_tokens(user) + _NOTE_TOKENS):
            break
        reply = consult(
            model, inquiry, role.prompt, user, RoleNotes, attempt=rung.number, role=role.name
        )
        if reply.parsed:
            notes[role.name] = reply.parsed.notes[:_LONGEST_NOTES]
    return notes
