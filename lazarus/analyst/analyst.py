"""The built-in reasoner: question, plan, facts, calculation, answer."""
from lazarus.analyst.solution import Refusal, Solution


class Analyst:
    def __init__(self, catalogue, gazetteer=None):
        self.catalogue = catalogue

    def solve(self, question, corpus) -> Solution | Refusal | None:
        return None

    def lookup(self, phrase, filings, period, corpus):
        return None
