"""A supported answer with one thing changed is no longer supported."""

from dataclasses import dataclass, replace

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sample_books import books

BOOKS = books()
LINES = {
    "net sales": "sales", "gross profit": "gross", "operating income": "operating",
    "net income": "net", "total assets": "assets", "inventories": "inventories",
    "operating cash flow": "operations", "total liabilities": "liabilities",
}  # fmt: skip
SHAPES = (
    "{company}'s {line} in FY{year} was {figure}.",
    "In {year}, {company} reported {line} of {figure}.",
    "**{figure}** was the {line} of {company} for fiscal {year}.",
)


@dataclass(frozen=True)
class Statement:
    shape: str
    line: str
    year: int
    digits: str
    company: str = "Nonesuch"
    sign: str = ""
    scale: str = " million"

    def __str__(self):
        return self.shape.format(
            **vars(self), figure=f"{self.sign}${int(self.digits):,}{self.scale}"
        )


@st.composite
def statements(draw):
    line, year = draw(st.sampled_from(sorted(LINES))), draw(st.integers(2022, 2024))
    digits = str(getattr(BOOKS[year], LINES[line]))
    return Statement(draw(st.sampled_from(SHAPES)), line, year, digits)


@st.composite
def mutations(draw, true):
    at = draw(st.integers(0, len(true.digits) - 1))
    digit = draw(st.sampled_from("123456789").filter(lambda other: other != true.digits[at]))
    change = st.one_of(
        st.sampled_from([{"scale": scale} for scale in ("", " thousand", " billion")]),
        st.just({"sign": "-"}),
        st.sampled_from([{"year": year} for year in BOOKS if year != true.year]),
        st.sampled_from([{"company": "Acme"}, {"company": "Globex Corp"}]),
        st.just({"digits": true.digits[:at] + digit + true.digits[at + 1 :]}),
    )
    return replace(true, **draw(change))


@settings(max_examples=150)
@given(statements(), st.data())
def test_a_changed_scale_sign_year_company_or_digit_is_not_supported(two_companies, true, data):
    question = f"What was Nonesuch's {true.line} in FY{true.year}?"
    assert two_companies.verify(question, str(true)).verdict == "supported"
    false = data.draw(mutations(true))
    assert two_companies.verify(question, str(false)).verdict != "supported", str(false)


@settings(max_examples=40)
@given(
    st.sampled_from(sorted(LINES)),
    st.sampled_from([2023, 2024]),
    st.sampled_from(["way", "rate", "points", "swap", "line", "base", "denial", "cause"]),
)
def test_a_mistake_planted_in_a_comparison_is_not_supported(two_companies, line, year, mistake):
    now, then = (getattr(BOOKS[one], LINES[line]) for one in (year, year - 1))
    rate = abs(now / then - 1) * 100
    ways = ["rose", "fell"] if now > then else ["fell", "rose"]
    true = {"line": line, "way": ways[0], "rate": f"{rate:.1f}%", "now": now, "then": then}
    true |= {"base": year - 1, "tail": ""}
    planted = {
        "way": {"way": ways[1]},
        "rate": {"rate": f"{rate + 3:.1f}%"},
        "points": {"rate": f"{rate:.1f} percentage points"},
        "swap": {"now": then, "then": now},
        "line": {"line": "accounts payable"},
        "base": {"base": year - 2},
        "denial": {"way": f"never {ways[0]}"},
        "cause": {"tail": ", because a rival went bankrupt"},
    }[mistake]
    shape = (
        f"Nonesuch's {{line}} {{way}} {{rate}} to ${{now:,}} million in {year}, "
        "from ${then:,} million in {base}{tail}."
    )
    assert two_companies.verify(None, shape.format(**true)).verdict == "supported"
    assert two_companies.verify(None, shape.format(**true | planted)).verdict != "supported"
