# ruff: noqa: SIM905 - a list of many short pieces is easier to read as text
"""Pieces of filings and of sheets, to be joined at random."""

from tests.support.covers import annual, quarterly
from tests.support.edgar import figure, inline_filing, submission
from tests.support.texts import INCOME

_WORDS = [
    *"Acme|Acme Anvil Corp|Inc.|of|the|formerly|“we”|(“Acme”)|(NYSE: AN)|symbol|Directors".split(
        "|"
    ),
    *"Item 8.|Note 1.|Notes to Financial Statements|Exhibit 13|Form 10-K of|today reported".split(
        "|"
    ),
    *"year ended|Three Months Ended|December 31,|2023|February 30, 0000|fiscal 2023|Q1".split("|"),
    *"Net sales|Total|Net income|(In millions)|per share|shares outstanding|Balance Sheets".split(
        "|"
    ),
    *"$|1,200|(900)|12.5%|0|—|1|99999999999999999999999999999999|1e999|²|٣|$1.2 billion".split("|"),
    *"aA()-_=.,;:*/\t\n\f\xa0İ\ufffe",
    "    ",
    "\n\n",
]

TEXT = [*_WORDS, "<PAGE>", "<TABLE>", "<DOCUMENT>", "<TYPE>", "</TEXT>", "Sales      $10      $9\n"]
TEXT_FILES = [
    "{}",
    annual(name="{}\n(Exact name of registrant)"),
    annual() + "\f{}",
    quarterly("March 31, 2023") + "\f" + INCOME.replace("Cost of sales", "{}"),
    submission(("10-K", "{}")),
]

HTML = [
    *_WORDS,
    *"<p>|</p>|<div>|</div>|<br>|<pre>|</pre>|<sup>|</sup>|<span>a</span>|<!--|&#0;|&nbsp;".split(
        "|"
    ),
    *"<table>|</table>|<tr>|<td>|</td>|<td>5</td>|<td colspan=9>|<td rowspan=9>".split("|"),
    '<hr style="page-break-after:always">',
    '<span style="margin-left:1e9px;display:block">',
    "<tr><td>Sales</td><td>$10</td><td>9</td></tr>",
    figure("Revenues", "1,200"),
    figure("Revenues", "-", "never", scale=99),
]
HTML_FILES = [
    "{}",
    inline_filing("<p>{}</p>"),
    inline_filing(
        "<p>Statements of Income</p><table><tr><td></td><td>2023</td></tr>"
        "<tr><td>Net sales</td><td>$5</td></tr><tr><td>{}</td><td>4</td></tr></table>"
    ),
]

SHEET = [
    *"file|company|year|period end|cik|aliases|a.pdf|2022/a.txt|..|Acme|FY2023|Q9|null|Dec".split(
        "|"
    ),
    *"2023-12-31|31.12.2023|45291|1e999|99999999999999999999999|0000-00-00|12:99|٣|²".split("|"),
    *",;|\t\n\r\"'{}[]:/\\\0\ufeff",
]
SHEETS = [
    "{}",
    "file,company,year\n{}",
    'file;period end\na.pdf;"{}"',
    'file,company,cik\n"{0}","{0}",1',
    '{{"file": "a.pdf", "year": {}}}',
]
