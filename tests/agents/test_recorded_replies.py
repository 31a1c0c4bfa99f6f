"""Replies that a capable model gave to the real prompts, with the facts that they cite."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from lazarus.agents.briefing.sheet import EvidenceSheet, SheetEntry
from lazarus.agents.replies.expressions import Worksheet
from lazarus.agents.replies.full import ModelAnswer, to_proposal
from lazarus.models.completion import parse_reply
from lazarus.question.style import Style
from lazarus.values.facts import Cell, Fact, Table

RECORDED = Path(__file__).with_name("capable_replies.jsonl").read_text().splitlines()


@pytest.mark.parametrize("case", [*map(json.loads, RECORDED)], ids=lambda case: case["gives"])
def test_a_recorded_reply_is_read_and_worked_out(engine, case):
    corpus, sheet = engine.corpus(), EvidenceSheet()
    for name, figure in case["facts"].items():
        amount, unit = figure.split()
        cell = Cell(0, 0, name, (), "", Decimal(amount), unit, 1, amount)
        fact = Fact(corpus.filings[0].sha256, Table(1, "", (cell,)), cell)
        sheet.entries[name] = SheetEntry(fact, cell.amount)
    reply = parse_reply(case["reply"], ModelAnswer)
    proposal = to_proposal(reply, Worksheet(sheet, corpus, ""), Style())
    assert case["gives"] in proposal.text
    assert not proposal.doubts
