"""A question with its gold answer, in one form for every data set."""

from lazarus.values.base import Amount, Frozen


class GoldFigure(Frozen):
    """A right final figure, in base units: dollars, not millions; 12.3 for 12.3%."""

    amount: Amount
    #: None where the set prints a bare number, which may be money, a count, days or a ratio.
    unit: str | None = None
    #: How far from `amount` a figure may be and still be right.
    tolerance: Amount
    #: False for a typed "1,577" that may mean millions.
    scale_known: bool = True


class Program(Frozen):
    """A gold calculation, for the calculator, over figures as they are printed."""

    expression: str
    operands: dict[str, Amount]


class Gold(Frozen):
    """The right answer. With only `text`, it is read as a person's free-text answer."""

    text: str
    #: Any one is right. There are several only where the set leaves the scale or unit open.
    figures: tuple[GoldFigure, ...] = ()
    #: Each must be in the answer, in any of its forms, which "|" separates.
    phrases: tuple[str, ...] = ()
    #: The size of each must be in the answer's text or table, in base units.
    amounts: tuple[Amount, ...] = ()
    #: None may be in the answer, as a company that fails a screen may not.
    absent: tuple[str, ...] = ()
    #: The phrases name a winner among rivals, so the answer must lead with one.
    leads: bool = False
    #: The filings do not hold the answer, so the right reply is to abstain.
    unanswerable: bool = False
    program: Program | None = None


class ReportExcerpt(Frozen):
    """The excerpt of a report that a FinQA or TAT-QA question is about."""

    id: str
    before: tuple[str, ...]
    table: tuple[tuple[str, ...], ...]
    after: tuple[str, ...] = ()


class GoldPage(Frozen):
    """A page that the answer rests on."""

    document: str
    #: From 1.
    page: int | None = None
    #: The page's text, by which a filing stored under another name is recognised.
    text: str = ""
    #: Set once the filing is found in a store.
    sha256: str | None = None


class Item(Frozen):
    id: str
    question: str
    gold: Gold
    #: The set's own type of question.
    kind: str = "question"
    company: str = ""
    evidence: tuple[GoldPage, ...] = ()
    context: ReportExcerpt | None = None
    #: The questions that it follows, in order.
    history: tuple[str, ...] = ()
    #: A recorded answer, replayed as the first attempt.
    draft: str | None = None
    #: The one filing that the question is held to; set once its context is stored.
    sha256: str | None = None
    #: The filings that it needs and the store lacks; set once a store has been searched.
    missing: tuple[str, ...] = ()
