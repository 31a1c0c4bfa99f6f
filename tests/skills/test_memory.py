from lazarus.skills.memory import Experience, Memory
from lazarus.values.caller import OWNER, Caller


def entry(question, lesson, kind="strategy", collections=()):
    return Experience(kind=kind, question=question, lesson=lesson, collections=collections)


def likeness(_question, others):
    return [float(other) for other in others]


def lessons(entries, caller=OWNER):
    memory = Memory(entries=entries, threshold=0.5)
    return [recalled.lesson for recalled in memory.recall("?", caller, likeness)]


def test_the_nearest_come_first_and_each_lesson_once():
    entries = (entry("0.6", "add"), entry("0.9", "Divide"), entry("0.8", "divide"))
    assert lessons(entries) == ["Divide", "add"]


def test_nothing_is_recalled_below_the_threshold():
    assert lessons((entry("0.49", "add"),)) == []


def test_strategies_do_not_crowd_out_cautions():
    entries = (*(entry("0.9", f"do {n}") for n in range(5)), entry("0.6", "beware", "caution"))
    assert lessons(entries) == ["do 0", "do 1", "beware"]


def test_a_caller_recalls_only_what_was_learned_from_its_own_collections():
    entries = (
        entry("0.9", "secret", collections=("a", "b")),
        entry("0.8", "open", collections=("a",)),
    )
    reader = Caller(name="reader", role="reader", collections=frozenset({"a"}))
    assert lessons(entries, reader) == ["open"]
