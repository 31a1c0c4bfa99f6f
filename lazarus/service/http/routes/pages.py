"""Showing a filing's pages."""

from decimal import Decimal

from flask import Response
from pydantic import BaseModel, Field

from lazarus.errors import NotFoundError
from lazarus.service.http.described import Text, blueprint, content
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import json_reply
from lazarus.service.http.routes.documents import FilingPath
from lazarus.service.pages.blocks import PageBlock
from lazarus.service.pages.marks import Sought, marked_page
from lazarus.service.pages.pictures import locate, page_image
from lazarus.values.base import Frozen
from lazarus.values.facts import Box
from lazarus.values.filing import Filing, PageSource

api = blueprint("pages")


class PagePath(FilingPath):
    page: int = Field(ge=1)


class PlaceQuery(BaseModel):
    quote: Text = Field("", max_length=2000, description="A sentence, a row or a row's label.")
    figure: Text = Field("", max_length=200, description="The figure in it that is meant.")
    amount: float | None = Field(None, ge=-1e30, le=1e30, description="The same, in base units.")
    column: Text = Field("", max_length=500, description="The heading of its column.")
    box: list[float] = Field([], max_length=4, description="Its box, if a citation gives one.")

    def sought(self) -> Sought:
        amount = None if self.amount is None else Decimal(str(self.amount))
        box = (self.box[0], self.box[1], self.box[2], self.box[3]) if self.box[3:] else None
        return Sought(self.quote, self.figure, amount, self.column, box)


class MarkedCell(Frozen):
    #: The row headings above its label, outermost first.
    parents: tuple[str, ...]
    label: str
    heading: str
    printed: str


class PageView(Frozen):
    filing: Filing
    page: int
    section: str
    source: PageSource
    text: str
    #: Where the quote is printed, if the filing is a PDF and it is found.
    box: Box | None
    #: The text with its tables in columns, and with the quote and the figure marked.
    blocks: list[PageBlock]
    cell: MarkedCell | None


@api.get("/v1/documents/<sha256>/pages/<page>", responses={200: PageView})
def page(path: PagePath, query: PlaceQuery) -> Response:
    """One page's text and tables, and where on it a quote or a figure stands."""
    corpus, sought = current_replica().engine.corpus(caller()), query.sought()
    filing, found = corpus.filing(path.sha256), corpus.page(path.sha256, path.page)
    blocks, cells = marked_page(corpus, path.sha256, path.page, [sought])
    box = sought.box or (cells[0].box if cells else None)
    if sought.quote and filing.media_type == "pdf" and not box:
        box = locate(corpus.original(path.sha256), path.page, sought.quote)
    return json_reply(
        PageView(
            filing=filing,
            page=found.number,
            section=found.section,
            source=found.source,
            text=found.text,
            box=box,
            blocks=blocks,
            cell=MarkedCell.model_validate(cells[0], from_attributes=True) if cells else None,
        )
    )


@api.get(
    "/v1/documents/<sha256>/pages/<page>/image", responses={200: content("The page.", "image/png")}
)
def image(path: PagePath) -> Response:
    """One page of a PDF filing, as it is printed."""
    corpus = current_replica().engine.corpus(caller())
    number = corpus.page(path.sha256, path.page).number
    if corpus.filing(path.sha256).media_type != "pdf":
        raise NotFoundError("Only a PDF has page images.")
    return Response(page_image(corpus.original(path.sha256), number), mimetype="image/png")
