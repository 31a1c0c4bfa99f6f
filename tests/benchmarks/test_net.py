import subprocess
import sys
from pathlib import Path

from benchmarks.net.comparing import compare, describe
from benchmarks.net.records import Record, read_records, write_records
from tests.support.data import DATA, needs_data


def answer(item, outcome, status="verified", text="$5"):
    return Record("desk", item, "What were sales?", {"status": status, "answer": text}, outcome)


def fact(place, amount):
    return Record("desk-facts", "10-k.pdf", place, {"amount": amount, "unit": "usd"})


def kinds(before, after):
    return [(change.kind, change.record.item) for change in compare(before, after).changes]


def net(*arguments):
    command = [sys.executable, "-m", "benchmarks.net", *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


def test_answers_that_turned_wrong_come_first_and_gains_last():
    before = [answer("a", "wrong"), *(answer(item, "right") for item in "bcde")]
    after = [
        answer("a", "right", text="$6"),
        answer("b", "right", text="$5.0"),
        answer("c", "undecided", "abstained"),
        answer("d", "right"),
        answer("e", "wrong", text="$6"),
    ]

    assert kinds(before, after) == [
        ("right to wrong", "e"),
        ("right to undecided", "c"),
        ("changed", "b"),
        ("wrong to right", "a"),
    ]


def test_a_status_that_got_worse_is_told_from_other_changes():
    before = [answer("a", "right"), answer("b", "wrong", "unverified")]
    after = [answer("a", "right", "unverified"), answer("b", "wrong")]

    assert kinds(before, after) == [
        ("wrong and now verified", "b"),
        ("right and no longer verified", "a"),
    ]


def test_facts_that_went_changed_or_came_are_shown_with_the_fields_that_differ():
    before = [fact("p1 Sales", "5"), fact("p1 Costs", "3")]
    after = [fact("p1 Sales", "5000"), fact("p2 Debt", "1")]

    assert list(describe(compare(before, after), most=5)) == [
        "GONE in desk-facts: 1",
        "  10-k.pdf: p1 Costs",
        "CHANGED in desk-facts: 1",
        "  10-k.pdf: p1 Sales",
        "    - amount: 5",
        "    + amount: 5000",
        "NEW in desk-facts: 1",
        "  10-k.pdf: p2 Debt",
        "desk-facts: 2 compared, 3 differ",
    ]


def test_a_sample_is_compared_with_the_same_items_of_a_whole_recording():
    whole, sample = [answer("a", "right"), answer("b", "wrong")], [answer("a", "right")]

    assert list(describe(compare(whole, sample), most=5)) == [
        "desk: 1 compared, 0 differ; right 1 -> 1",
        "Not compared: 1 items that only one recording has.",
    ]


def test_the_command_fails_only_when_the_recordings_differ(tmp_path):
    before, after = tmp_path / "before.jsonl", tmp_path / "after.jsonl"
    write_records(before, [answer("a", "right")])
    write_records(after, [answer("a", "wrong", text="$6")])

    assert net("diff", before, before).returncode == 0
    differs = net("diff", before, after)
    assert differs.returncode == 1
    assert differs.stdout.startswith("RIGHT TO WRONG in desk: 1")


@needs_data
def test_a_recording_holds_graded_answers(tmp_path):
    file = tmp_path / "cases.jsonl"
    done = net("record", file, "--sets", "cases", "--sample", "1", "--shared", DATA.parent)

    assert done.returncode == 0, done.stderr
    records = read_records(file)
    assert len({record.item for record in records}) == 1
    assert all(record.outcome and record.result["answer"] for record in records)
