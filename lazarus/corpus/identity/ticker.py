"""The symbol of the registrant's common stock."""

import re
from collections.abc import Sequence

from lazarus.corpus.identity.names import is_short_for, name_key, squash

_SYMBOL = r"[A-Z]{1,5}(?:[.-][A-Z]\b)?"
#: Such as "(NYSE: X)" or "[Nasdaq GS: X]".
LISTED_AS = (
    r"[(\[](?:NYSE|NASDAQ|Nasdaq|AMEX|OTC|CBOE|Cboe|New York Stock Exchange)[\w -]{,24}:\s*"
    rf"[“\"]?({_SYMBOL})\b"
)
_LISTED_AS = re.compile(LISTED_AS)
_ON_EXCHANGE = re.compile(rf"N(?:YSE|ASDAQ|asdaq): ?({_SYMBOL})\b")
_EXCHANGE = r"(?i:(?:the )?(?:new york stock|nasdaq|nyse))"
_SYMBOL_CELL = re.compile(
    rf"(?:^|\s\s|\s(?=\S+ {_EXCHANGE}))(?!THE )[“\"]?({_SYMBOL})[”\"]?(?=\s\s|$|,| {_EXCHANGE})",
    re.MULTILINE,
)
_IN_A_SENTENCE = re.compile(
    rf"symbols?(?: for [^.\n]{{,60}}?)?(?: is| of|:|,)?\s+[“\"‘'(]*({_SYMBOL})\b(?![a-z&])"
)
#: The table of securities is within this many characters of the top.
_COVER = 12_000
_NOT_SYMBOLS = frozenset(("NYSE", "LLC", "NONE", "N", "NA", "INC", "OTC", "ASX", "PART", "CUSIP"))


def find_ticker(names: Sequence[str], cover: str, body: str) -> str | None:
    """From the cover's table of securities, or, as covers had none before 2019, from the text."""
    return _on_cover(cover) or _in_text(names, body)


def _on_cover(cover: str) -> str | None:
    table = re.search(r"(?is)symbol(.{,1500}?)(?:12\s?\(g\)|indicate by check|$)", cover[:_COVER])
    cells = _SYMBOL_CELL.findall(table[1]) if table else []
    return next((cell for cell in cells if cell not in _NOT_SYMBOLS), None)


def _in_text(names: Sequence[str], body: str) -> str | None:
    """Filings also give the symbols of the companies that they buy, sell or are compared with."""
    keys = [name_key(name) for name in names]
    for match in _LISTED_AS.finditer(body[:30_000]):
        before = squash(
            body[max(0, match.start() - len(names[0]) - 12) : match.start()].replace("&", "and")
        )
        if any(key in before for key in keys):
            return match[1]
    symbols = [(1, found) for found in _ON_EXCHANGE.findall(body) if is_short_for(found, names[0])]
    for match in _IN_A_SENTENCE.finditer(body):
        sentence = body[max(0, match.start() - 300) : match.start()].rpartition("\n")[2].lower()
        own = re.search(
            r"(?:\bour|company[’']s|registrant[’']s) (?:\w+ ){,3}(?:stock|shares|ticker)", sentence
        )
        if match[1] not in _NOT_SYMBOLS:
            symbols.append((bool(own) + is_short_for(match[1], names[0]), match[1]))
    score, symbol = max(symbols, key=lambda scored: scored[0], default=(0, ""))
    return symbol if score or len({symbol for _, symbol in symbols}) == 1 else None
