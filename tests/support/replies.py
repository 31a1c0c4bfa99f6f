"""What a model might reply about the sample's capital expenditure, for the scripted endpoint."""

CAPEX = "What was Nonesuch Kites' capital expenditure in FY2024?"
ROW = "Purchases of property, plant and equipment"


def passage_with(request, text):
    return next(
        p["id"] for p in request.data["passages"] if text in p["text"] and "2024" in p["document"]
    )


def capex_reply(scale="millions", printed="(128)", **changes):
    def reply(request):
        passage = passage_with(request, ROW)
        operand = {"name": "a", "label": ROW, "period": "FY2024", "printed": printed}
        return {
            "citations": [{"passage": passage, "quote": ROW}],
            "operands": [operand | {"scale": scale, "unit": "usd", "passage": passage}],
            "expression": "abs(a)",
            "scale": scale,
            "decimals": 0,
            "answer": "Nonesuch Kites' capital expenditure in FY2024 was {result}.",
        } | changes

    return reply


def with_model(engine, server, **changes):
    return engine.variant(**server.settings | {"reasoner": "llm", "llm_judge": False} | changes)
