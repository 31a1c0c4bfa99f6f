"""Answers, the attempts behind them, and the judge's verdicts on those."""

from typing import Literal

from lazarus.values.base import Amount, Frozen
from lazarus.values.facts import Box

Status = Literal["verified", "unverified", "abstained"]
PromptName = Literal["standard", "conservative", "detailed"]
#: An opinion, a remark on method and a heading prove nothing, and are no fault.
ClaimStatus = Literal[
    "printed",
    "derived",
    "given",
    "entailed",
    "opinion",
    "method",
    "heading",
    "contradicted",
    "unsupported",
]
FindingType = Literal[
    "scale",
    "period",
    "entity",
    "wrong_line",
    "sign",
    "arithmetic",
    "invented_constant",
    "incomplete",
    "unsupported",
    "bad_citation",
]
AbstainReason = Literal[
    "company_missing",
    "period_missing",
    "company_not_named",
    "not_disclosed",
    "premise_unsupported",
    "page_unreadable",
    "not_understood",
    "contradicted",
]


class Value(Frozen):
    """A final figure in base units: dollars, not millions; 12.3 for 12.3%."""

    amount: Amount
    unit: str


class Citation(Frozen):
    sha256: str
    document: str
    page: int
    quote: str
    box: Box | None = None


class Operand(Frozen):
    label: str
    period: str
    #: As the formula uses it, so spending is positive; `printed` keeps the page's sign.
    amount: Amount
    unit: str
    sha256: str
    page: int
    #: Its letter in `Calculation.expression`.
    name: str = ""
    column: str = ""
    scale: int = 1
    printed: str = ""
    box: Box | None = None


class Calculation(Frozen):
    #: In words, for people.
    formula: str
    operands: tuple[Operand, ...]
    #: The same over the operands' names, for the calculator; it evaluates to the answer's value.
    expression: str = ""


class TableCell(Frozen):
    amount: Amount
    unit: str
    #: Set by the judge, from `calculation`.
    status: Literal["verified", "unverified"] = "unverified"
    citations: tuple[Citation, ...] = ()
    #: How the amount was reached. A printed figure is its own single operand.
    calculation: Calculation | None = None
    #: Such as "restated" or "derived".
    note: str = ""


class TableRow(Frozen):
    label: str
    cells: tuple[TableCell | None, ...]


class AnswerTable(Frozen):
    title: str
    #: One heading for each cell of a row. The rows' labels have none.
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]

    @property
    def cells(self) -> list[TableCell]:
        """Those that are not blank, row by row."""
        return [cell for row in self.rows for cell in row.cells if cell]


class Alternative(Frozen):
    """Another reading of a question, close to the one that was answered."""

    label: str
    value: Value
    citation: Citation
    #: Asking this gives that reading.
    question: str


class Usage(Frozen):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost_usd: float = 0.0
    #: Of the prompt tokens, those that the server says it had cached.
    cached_tokens: int = 0
    calls: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: count + getattr(other, name) for name, count in self})

    def __sub__(self, other: "Usage") -> "Usage":
        return Usage(**{name: count - getattr(other, name) for name, count in self})


class Proposal(Frozen):
    """What a reasoner offers to the judge. An answer from elsewhere has only `text`."""

    text: str
    reasoner: Literal["builtin", "llm", "draft"]
    value: Value | None = None
    calculation: Calculation | None = None
    citations: tuple[Citation, ...] = ()
    #: Set when `text` is a refusal.
    abstention: AbstainReason | None = None
    #: Words of the question that the answer does not account for, and guesses that it made.
    doubts: tuple[str, ...] = ()
    #: The working of each other figure in `text`: a step, a comparative, a restatement.
    asides: tuple[Calculation, ...] = ()
    table: AnswerTable | None = None
    alternatives: tuple[Alternative, ...] = ()


class Finding(Frozen):
    type: FindingType
    message: str
    #: The right figure and its place, where the judge knows them.
    expected: Value | None = None
    citations: tuple[Citation, ...] = ()
    #: Words that the next search should add.
    search_for: str = ""
    #: Where the claim that it is about stands in the answer's text.
    span: tuple[int, int] | None = None


class Claim(Frozen):
    text: str
    status: ClaimStatus
    finding: FindingType | None = None
    expected: Value | None = None
    citations: tuple[Citation, ...] = ()
    #: Where the claim stands in the answer's text.
    span: tuple[int, int] | None = None
    final: bool = False


class Check(Frozen):
    name: str
    passed: bool
    reason: str = ""


class Judgement(Frozen):
    #: "supported" only when every check passed.
    verdict: Literal["supported", "contradicted", "unverifiable"]
    score: float
    claims: tuple[Claim, ...] = ()
    findings: tuple[Finding, ...] = ()
    checks: tuple[Check, ...] = ()
    #: The answer's final figure, its working and its evidence, as the judge found them.
    value: Value | None = None
    calculation: Calculation | None = None
    citations: tuple[Citation, ...] = ()
    #: The proposal's table, with the status of each cell.
    table: AnswerTable | None = None
    #: What the reader should know about how it was checked, such as a missing model.
    notes: tuple[str, ...] = ()


class Verification(Judgement):
    id: str


class Attempt(Frozen):
    k: int
    prompt: PromptName
    threshold: float
    reasoner: str
    answer: str
    score: float
    findings: tuple[Finding, ...]
    accepted: bool
    status: Status
    value: Value | None = None
    checks: tuple[Check, ...] = ()
    #: The pages that search returned, as (sha256, page); empty when no search was needed.
    pages: tuple[tuple[str, int], ...] = ()
    #: What the model spent on making it, reviews aside.
    usage: Usage = Usage()


class Answer(Frozen):
    id: str
    status: Status
    answer: str
    value: Value | None
    calculation: Calculation | None
    citations: tuple[Citation, ...]
    score: float
    attempts: tuple[Attempt, ...]
    claims: tuple[Claim, ...] = ()
    abstention: AbstainReason | None = None
    #: What the reader should know about how it was made, such as a fallback.
    notes: tuple[str, ...] = ()
    usage: Usage = Usage()
    #: The language model's endpoint was needed, and was down or out of time.
    endpoint_down: bool = False
    settings_hash: str = ""
    #: The id of the skill snapshot in force.
    snapshot: str = ""
    #: The question as it was understood, standing alone.
    asked_as: str = ""
    alternatives: tuple[Alternative, ...] = ()
    table: AnswerTable | None = None
