"""Filings as EDGAR serves them, and a loopback copy of its documented replies."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CIK = 1234567
PAGE_BREAK = '<hr style="page-break-after:always"/>'
_UNITS = {
    "usd": "<xbrli:measure>iso4217:USD</xbrli:measure>",
    "eur": "<xbrli:measure>iso4217:EUR</xbrli:measure>",
    "shares": "<xbrli:measure>xbrli:shares</xbrli:measure>",
    "pure": "<xbrli:measure>xbrli:pure</xbrli:measure>",
    "each": "<xbrli:divide><xbrli:unitNumerator><xbrli:measure>iso4217:USD</xbrli:measure>"
    "</xbrli:unitNumerator><xbrli:unitDenominator><xbrli:measure>xbrli:shares</xbrli:measure>"
    "</xbrli:unitDenominator></xbrli:divide>",
}


def context(name, *days, member=None):
    tags = ("instant",) if len(days) == 1 else ("startDate", "endDate")
    period = "".join(f"<xbrli:{t}>{day}</xbrli:{t}>" for t, day in zip(tags, days, strict=True))
    narrowed = f'<xbrldi:explicitMember dimension="a">{member}</xbrldi:explicitMember>'
    return (
        f'<xbrli:context id="{name}"><xbrli:entity><xbrli:segment>{narrowed if member else ""}'
        f"</xbrli:segment></xbrli:entity><xbrli:period>{period}</xbrli:period></xbrli:context>"
    )


def figure(concept, printed, when="now", unit="usd", scale=6, more=""):
    return (
        f'<ix:nonFraction name="us-gaap:{concept}" contextRef="{when}" unitRef="{unit}" '
        f'scale="{scale}" {more}>{printed}</ix:nonFraction>'
    )


def table(*rows):
    """A cell that starts with "<td" is taken as it is."""
    cells = ("".join(c if c.startswith("<td") else f"<td>{c}</td>" for c in row) for row in rows)
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def inline_filing(body, *, year=2023, contexts="", **dei):
    """A 10-K with no printed cover, and the contexts "now", "then" (last year) and "end"."""
    fields = {
        "EntityRegistrantName": "Acme Anvil Corp",
        "EntityCentralIndexKey": f"{CIK:010}",
        "DocumentType": "10-K",
        "DocumentPeriodEndDate": f"December 31, {year}",
        "DocumentFiscalYearFocus": year,
    } | dei
    hidden = "".join(
        f'<ix:nonNumeric name="dei:{name}" contextRef="now">{value}</ix:nonNumeric>'
        for name, value in fields.items()
    )
    resources = (
        context("now", f"{year}-01-01", f"{year}-12-31")
        + context("then", f"{year - 1}-01-01", f"{year - 1}-12-31")
        + context("end", f"{year}-12-31")
        + contexts
        + "".join(f'<xbrli:unit id="{name}">{unit}</xbrli:unit>' for name, unit in _UNITS.items())
    )
    return (
        "<?xml version='1.0' encoding='ASCII'?>\n"
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:ix="http://www.xbrl.org/2013/inlineXBRL">'
        '<head><title>acme</title></head><body><div style="display:none"><ix:header>'
        f"<ix:hidden>{hidden}</ix:hidden><ix:resources>{resources}</ix:resources></ix:header></div>"
        f"{body}</body></html>"
    )


def income_statement(year=2023, revenue="1,200"):
    rows = [
        ["", str(year), str(year - 1)],
        ["Net sales", figure("Revenues", revenue), figure("Revenues", "1,000", "then")],
        ["Cost of sales", figure("CostOfRevenue", "900"), figure("CostOfRevenue", "800", "then")],
        ["Net income", figure("NetIncomeLoss", "300"), figure("NetIncomeLoss", "200", "then")],
    ]
    return f"<div>CONSOLIDATED STATEMENTS OF INCOME</div><div>(In millions)</div>{table(*rows)}"


def submission(*documents, form="10-K"):
    """A complete submission of (type, content) pairs."""
    header = (
        f"<SEC-DOCUMENT>0001234567-24-000001.txt\n<SEC-HEADER>\n"
        f"CONFORMED SUBMISSION TYPE:\t{form}\n"
        f"FILER:\n\tCOMPANY DATA:\n\t\tCOMPANY CONFORMED NAME:\t\tACME ANVIL CORP\n"
        f"\t\tCENTRAL INDEX KEY:\t\t{CIK:010}\n\tFORMER COMPANY:\n"
        "\t\tFORMER CONFORMED NAME:\tROADRUNNER TRAPS INC\n</SEC-HEADER>\n"
    )
    parts = (
        f"<DOCUMENT>\n<TYPE>{kind}\n<SEQUENCE>{number}\n<TEXT>\n{content}\n</TEXT>\n</DOCUMENT>\n"
        for number, (kind, content) in enumerate(documents, 1)
    )
    return f"{header}{''.join(parts)}</SEC-DOCUMENT>\n"


class Site:
    """`replies` maps a path to its body, or to a list of (status, body) that are given in turn."""

    def __init__(self, year_end="1231"):
        tickers = {"0": {"cik_str": CIK, "ticker": "ANVL", "title": "ACME ANVIL CORP"}}
        self.replies = {"/files/company_tickers.json": json.dumps(tickers)}
        self.requests = []
        self._year_end, self._rows, self._older = year_end, [], []

    def file(self, form, ended, filed, content, *, older=False):
        """List a submission, and return the path of what a client should fetch."""
        accession = f"{CIK:010}-{filed[2:4]}-{len(self._rows) + len(self._older):06}"
        row = {
            "accessionNumber": accession,
            "filingDate": filed,
            "reportDate": ended,
            "form": form,
            "primaryDocument": "acme.htm",
            "size": len(content),
        }
        (self._older if older else self._rows).append(row)
        name = f"{accession}.txt" if content.startswith("<SEC-") else "acme.htm"
        path = f"/Archives/edgar/data/{CIK}/{accession.replace('-', '')}/{name}"
        self.replies[path] = content
        self._list(list(row))
        return path

    def _list(self, keys):
        def columns(rows):
            return {key: [row[key] for row in rows] for key in keys}

        name, days = f"CIK{CIK:010}-submissions-001.json", [r["filingDate"] for r in self._older]
        files = days and [{"name": name, "filingFrom": min(days), "filingTo": max(days)}]
        registrant = {
            "cik": str(CIK),
            "name": "ACME ANVIL CORP",
            "fiscalYearEnd": self._year_end,
            "formerNames": [{"name": "ROADRUNNER TRAPS INC", "from": "1994-01-01T00:00:00.000Z"}],
            "filings": {"recent": columns(self._rows), "files": files},
        }
        self.replies[f"/submissions/CIK{CIK:010}.json"] = json.dumps(registrant)
        self.replies[f"/submissions/{name}"] = json.dumps(columns(self._older))

    @property
    def paths(self):
        return [path for path, _, _ in self.requests]

    @contextmanager
    def serving(self):
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.requests.append((self.path, self.headers["User-Agent"], time.monotonic()))
                reply = site.replies.get(self.path) or [(404, "Not Found")]
                status, body = (200, reply) if isinstance(reply, str) else reply.pop(0)
                self.send_response(status)
                self.send_header("Content-Length", str(len(body.encode())))
                self.end_headers()
                self.wfile.write(body.encode())

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            self.url = f"http://127.0.0.1:{server.server_port}"
            try:
                yield self
            finally:
                server.shutdown()
