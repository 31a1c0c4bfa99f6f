"""Pieces of questions and answers about the two test companies, to be joined at random."""

from hypothesis import strategies as st

_WORDS = """Acme|Acme's|Acme Anvil Corp|Nonesuch|Nonesuch Kites'|Tongs Ltd|(formerly Oldco)|2024
|2023|2022-2024|Q2 2025|FY22|FY9999|FY0000|Q5|December 31, 2023|February 30, 2024|year to date|TTM
|last year|three-year|every year|due in|revenue|net sales|net income|cash|gross margin|capex|EPS
|inventories|stores|Anvils|Europe|segment|total|average|growth|CAGR|change|share of|margin|ratio
|as a percent of|plus|less|divided by|times|over|per|and|or|vs|than|excluding|not|respectively"""
_ASKING = """What was|How much|Which companies|Why did|Did|List|Compare|Show the income statement
|guidance|risk factors|What changed in|highest|above|each of|where|define|if|using|A|B|A = B + B
|B = A / 0|in millions|rounded to 99 decimal places"""
_STATING = """was|rose|fell|from|to|by|up|due to|compared with|because|I think|Yes,|No,|It|about
|a year earlier|page 3|[1]|**|# |- |1. """
_FIGURES = """0|365|5%|-0.0%|$1,755 million|($1,2,3)|$0|1e999|99999999999999999999999999999999|.5x
|2 points|30 bps|€3bn|$4.10 per share|three|½|²|٣|NaN|10^99^99"""
_MARKS = [
    *"()[],.?:;-+*/=%$&|\"'“”—−\\<",
    "\n",
    "\n\n",
    "\t",
    "\0",
    "\u202e",
    "\ufffe",
    "İ",
    "|---|",
]


def _split(*lists):
    return [piece.strip("\n") for pieces in lists for piece in pieces.split("|")]


QUESTION = [*_split(_WORDS, _ASKING, _FIGURES), *_MARKS]
ANSWER = [*_split(_WORDS, _STATING, _FIGURES), *_MARKS]
#: Whole texts to put pieces into, since a jumble alone is mostly refused at the door.
QUESTIONS = [
    "{}",
    "What was Acme's {} in FY2024?",
    "{} What was Nonesuch's revenue in FY2024?",
    "What was Acme's gross margin in 2024, where {}",
]
ANSWERS = ["{}", "Nonesuch's revenue was $1,755 million in FY2024 {}", "Revenue = {} = 1,755."]


def texts(frames, pieces):
    def fill(frame, chosen, gap):
        return frame.format(gap.join(chosen))

    chosen = st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=14)
    return st.builds(fill, st.sampled_from(frames), chosen, st.sampled_from([" ", " ", ""]))
