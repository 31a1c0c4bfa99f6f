"""A page of a report, in the forms that FinQA and TAT-QA publish theirs."""

import json

LEAD = "The following table shows revenue by product (in thousands):"
TABLE = [
    ["", "2024", "2023", "2022"],
    ["Kites", "$1,200", "$1,000", "$900"],
    ["Windsocks", "300", "400", "150"],
    ["Total revenue", "$1,500", "$1,400", "$1,050"],
]
NOTE = "Windsock revenue fell because a distributor closed its stores."


def tatqa_file(path, *questions, table=TABLE, paragraphs=(LEAD, NOTE)):
    """Each question is (text, answer, type, scale)."""
    keys = ("question", "answer", "answer_type", "scale")
    entry = {
        "table": {"uid": "table-1", "table": table},
        "paragraphs": [{"order": n, "text": text} for n, text in enumerate(paragraphs, 1)],
        "questions": [
            {"uid": f"q{n}", **dict(zip(keys, asked, strict=True))}
            for n, asked in enumerate(questions, 1)
        ],
    }
    path.write_text(json.dumps([entry]), encoding="utf-8")
    return path


def finqa_entry(id, question, program, result, answer="", table=TABLE, **fields):
    tokenised = [[cell.lower().replace(",", "").replace("$", "$ ") for cell in r] for r in table]
    return {
        "id": id,
        "pre_text": ["the following table shows revenue by product ( in thousands ) : ."],
        "post_text": ["."],
        "table": tokenised,
        "table_ori": table,
        "qa": {"question": question, "answer": answer, "program": program, "exe_ans": result},
    } | fields


def finqa_file(path, *entries):
    path.write_text(json.dumps(entries), encoding="utf-8")
    return path
