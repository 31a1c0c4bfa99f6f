"""What a model might reply about the sample's capital expenditure, for the scripted endpoint."""

CAPEX = "What was Nonesuch Kites' capital expenditure in FY2024?"
ROW = "Purchases of property, plant and equipment"


def fact_id(request, line, period="FY2024"):
    """The id of the first fact shown whose line has those words, in either kind of prompt."""
    facts = request.data["facts"]
    if isinstance(facts, dict):
        return next(name for name, text in facts.items() if line in text and period in text)
    rows = (row["figures"] for row in facts if line in row["line"])
    return next(name for row in rows for name, text in row.items() if period in text)


def capex_reply(scale="millions", period="FY2024", expression="abs({})", **changes):
    """At any scale but millions it writes the figure itself, and so gets it wrong."""
    claim = "Nonesuch Kites' capital expenditure in FY2024 was"

    def reply(request):
        if scale != "millions":
            return {"answer": f"{claim} $128 {scale.removesuffix('s')}."} | changes
        result = {"id": "r1", "expression": expression.format(fact_id(request, ROW, period))}
        return {"results": [result], "final": "r1", "answer": claim + " {r1}."} | changes

    return reply


def with_model(engine, server, **changes):
    return engine.variant(**server.settings | {"reasoner": "llm", "llm_judge": False} | changes)
