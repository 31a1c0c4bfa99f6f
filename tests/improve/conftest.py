"""Question sets on the sample, in a house jargon that the built-in catalogue does not know."""

import csv

import pytest

from lazarus.improve.sources import ExampleSources

#: "Takings" are net sales, and the "kitty" is cash plus accounts receivable.
SETS = {
    "tune": [
        ("What were Nonesuch's takings in 2024?", "$1,755 million"),
        ("What were Nonesuch's takings in 2023?", "$1,560 million"),
        ("Nonesuch takings, FY2022", "$1,420 million"),
        ("How much were the takings of Nonesuch in fiscal 2024?", "$1,755 million"),
        ("What was Nonesuch's kitty in 2024?", "$376 million"),
        ("What was Nonesuch's kitty in 2023?", "$358 million"),
        ("Nonesuch kitty, FY2024", "$376 million"),
        ("What was Nonesuch's net income in 2024?", "$186 million"),
    ],
    "dev": [
        ("Give Nonesuch's takings for 2022", "$1,420 million"),
        ("Give Nonesuch's kitty for 2023", "$358 million"),
        ("Give Nonesuch's gross profit for 2023", "$624 million"),
        ("Give Nonesuch's gross profit for 2024", "$737 million"),
    ],
    "test": [
        ("nonesuch takings 2023", "$1,560 million"),
        ("nonesuch kitty 2023", "$358 million"),
        ("nonesuch goodwill 2024", "$150 million"),
    ],
}


@pytest.fixture
def files(tmp_path):
    for name, rows in SETS.items():
        with (tmp_path / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("question", "answer"), *rows])
    return {name: tmp_path / f"{name}.csv" for name in SETS}


@pytest.fixture
def splits(files):
    return ExampleSources(**files).read()
