"""One answer's evidence as a page that stands alone: no script, no outside asset."""

import json
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from jinja2 import Environment, PackageLoader

from lazarus.engine import Engine
from lazarus.errors import InputError, LazarusError
from lazarus.finance.quantities import format_quantity
from lazarus.logs import chain
from lazarus.logs.chain import Record
from lazarus.service.evidence.marking import marked_up
from lazarus.service.memos.report import reasons_for, tally
from lazarus.service.pages.blocks import PageBlock
from lazarus.service.pages.marks import Sought, marked_page
from lazarus.service.pages.pictures import locate, page_image
from lazarus.store.view import CorpusView
from lazarus.values.answer import Claim, Finding
from lazarus.values.caller import OWNER, Caller
from lazarus.values.facts import Box

_MOST_IMAGES = 12


@dataclass
class _Exhibit:
    """A cited page, with what was quoted from it."""

    sha256: str
    page: int
    document: str = ""
    quotes: list[str] = field(default_factory=list)
    boxes: set[Box] = field(default_factory=set)
    image: str = ""
    places: list[Sought] = field(default_factory=list)
    blocks: list[PageBlock] = field(default_factory=list)
    #: Why the page itself cannot be shown.
    absent: str = ""


def evidence_page(engine: Engine, request_id: str, caller: Caller = OWNER) -> str:
    """What was asked and said, to whom, on which pages, and the records that prove it."""
    events = engine.audit.events(request_id, caller)
    final = next((event for event in events if event["event"] == "final"), {})
    if not isinstance(final.get("answer"), dict):
        raise InputError("Only an answer or a verification has an evidence page.")
    exhibits, corpus = _exhibits(final["answer"]), engine.corpus(caller)
    for number, exhibit in enumerate(exhibits):
        _fetch(exhibit, corpus, as_image=number < _MOST_IMAGES)
    environment = Environment(loader=PackageLoader(__name__, "."), autoescape=True)
    environment.filters |= {"quantity": _quantity, "pretty": lambda v: json.dumps(v, indent=1)}
    page = environment.get_template("page.html").render(
        events=events,
        opening=events[0],
        final=final,
        result=final["answer"],
        exhibits=exhibits,
        checked=_checked_text(events[0], final["answer"]),
        altered=chain.altered(events),
        written=chain.timestamp(),
    )
    # A recorded question may hold half a surrogate pair, which UTF-8 cannot carry.
    return page.encode(errors="backslashreplace").decode()


def _checked_text(opening: Record, result: Record) -> dict[str, object] | None:
    """For a verification: its text marked up, its tally, and what is wrong with each claim."""
    if opening["request_kind"] != "verify":
        return None
    claims = [Claim.model_validate(claim) for claim in result["claims"]]
    findings = [Finding.model_validate(finding) for finding in result["findings"]]
    return {
        "text": marked_up(opening["answer"], claims, findings),
        "tally": tally(claims),
        "reasons": [reasons_for(claim, findings) for claim in claims],
    }


def _exhibits(result: Record) -> list[_Exhibit]:
    pages: dict[tuple[str, int], _Exhibit] = {}
    for source, sought in _sources(result):
        place = source["sha256"], source["page"]
        exhibit = pages.setdefault(place, _Exhibit(*place))
        exhibit.document = exhibit.document or source.get("document", "")
        exhibit.places.append(sought)
        quote = " ".join(source.get("quote", "").split())
        if quote and quote not in exhibit.quotes:
            exhibit.quotes.append(quote)
        if source.get("box"):
            exhibit.boxes.add(tuple(source["box"]))
    return list(pages.values())


def _sources(result: Record) -> Iterator[tuple[Record, Sought]]:
    """Each citation and operand, with what to mark on its page."""
    rows = (result.get("table") or {}).get("rows", ())
    for holder in (result, *(cell for row in rows for cell in row["cells"] if cell)):
        for cited in holder.get("citations", ()):
            yield cited, Sought(cited["quote"])
        for operand in (holder.get("calculation") or {}).get("operands", ()):
            amount = Decimal(str(operand["amount"]))
            yield operand, Sought(operand["label"], operand["printed"], amount, operand["column"])
    for claim in result.get("claims", ()):
        # A wrong figure may well be printed too, under another year. Marked, it would look right.
        figure = claim["text"] if claim["status"] == "printed" else ""
        right = Decimal(str(claim["expected"]["amount"])) if claim["expected"] else None
        for cited in claim["citations"]:
            yield cited, Sought(cited["quote"], figure, right)


def _fetch(exhibit: _Exhibit, corpus: CorpusView, *, as_image: bool) -> None:
    if exhibit.sha256 not in corpus:
        exhibit.absent = "This filing has since been removed. Its hash identifies any copy of it."
        return
    filing, path = corpus.filing(exhibit.sha256), corpus.original(exhibit.sha256)
    exhibit.document = exhibit.document or filing.title
    try:
        exhibit.blocks, _ = marked_page(corpus, exhibit.sha256, exhibit.page, exhibit.places)
        if as_image and filing.media_type == "pdf":
            exhibit.image = b64encode(page_image(path, exhibit.page)).decode()
            if not exhibit.boxes:
                exhibit.boxes = {b for q in exhibit.quotes if (b := locate(path, exhibit.page, q))}
    except LazarusError as error:
        exhibit.absent = str(error)


def _quantity(value: Record) -> str:
    return format_quantity(Decimal(str(value["amount"])), value["unit"])
