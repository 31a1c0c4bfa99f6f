"""A company's statements over time, as tables or as a workbook."""

import re
from typing import Literal

from flask import Response, request
from pydantic import Field

from lazarus.service.http.described import Strict, Text, also_replies_in, blueprint
from lazarus.service.http.guards import caller
from lazarus.service.http.replica import current_replica
from lazarus.service.http.replies import XLSX, file_reply, json_reply
from lazarus.values.statements import CompanyStatements

api = blueprint("statements")


class StatementsRequest(Strict):
    company: Text = Field(min_length=1, examples=["Nonesuch"])
    first: int | None = Field(None, alias="from", ge=1900, le=2200, description="A fiscal year.")
    last: int | None = Field(None, alias="to", ge=1900, le=2200, description="A fiscal year.")
    quarterly: bool = False
    format: Literal["json", "xlsx"] = Field("json", description="What the reply is in.")


@api.get("/v1/statements", responses={200: CompanyStatements})
def statements(query: StatementsRequest) -> Response:
    """The three statements, joined from all of a company's filings, by year or by quarter."""
    from lazarus.analyst.tables.statements.links import link_to_server
    from lazarus.analyst.tables.statements.workbook import write_workbook

    replica, who, site = current_replica(), caller(), request.url_root
    engine = replica.engine

    def reply() -> Response:
        book = engine.statements(
            query.company, query.first, query.last, quarterly=query.quarterly, caller=who
        )
        if query.format == "json":
            return json_reply(book.result)
        name = re.sub(r"[^A-Za-z0-9]+", "-", f"{book.result.company} statements").strip("-")
        workbook = write_workbook(book, link_to_server(site))
        return file_reply(workbook, XLSX, f"{name}.xlsx")

    return replica.capacity.in_turn(reply)


also_replies_in(api, "/v1/statements", "get", XLSX)
