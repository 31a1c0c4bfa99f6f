"""Replies that a capable model and SmolLM3-3B gave to the real prompts, with the facts cited."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from lazarus.agents.briefing.sheet import EvidenceSheet, SheetEntry
from lazarus.agents.replies.compact import ShortAnswer, figure_proposal
from lazarus.agents.replies.expressions import Worksheet
from lazarus.agents.replies.full import ModelAnswer, to_proposal
from lazarus.models.completion import parse_reply
from lazarus.question.request import read_request
from lazarus.question.style import Style
from lazarus.values.facts import Cell, Fact, Table


def recorded(name):
    cases = map(json.loads, Path(__file__).with_name(name).read_text().splitlines())
    return pytest.mark.parametrize("case", list(cases), ids=lambda case: case["gives"])


def worksheet(facts, corpus):
    sheet = EvidenceSheet()
    for name, figure in facts.items():
        amount, unit = figure.split()
        cell = Cell(0, 0, name, (), "", Decimal(amount), unit, 1, amount)
        fact = Fact(corpus.filings[0].sha256, Table(1, "", (cell,)), cell)
        sheet.entries[name] = SheetEntry(fact, cell.amount)
    return Worksheet(sheet, corpus, "")


@recorded("capable_replies.jsonl")
def test_a_capable_models_reply_is_read_and_worked_out(engine, case):
    reply = parse_reply(case["reply"], ModelAnswer)
    proposal = to_proposal(reply, worksheet(case["facts"], engine.corpus()), Style())
    assert case["gives"] in proposal.text
    assert not proposal.doubts


@recorded("small_replies.jsonl")
def test_a_small_models_reply_is_worked_out_or_refused(engine, case):
    corpus, said = engine.corpus(), parse_reply(case["reply"], ShortAnswer).answer
    request = read_request(case["question"], corpus)
    assert case["gives"] in figure_proposal(said, worksheet(case["facts"], corpus), request).text
