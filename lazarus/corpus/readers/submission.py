"""EDGAR's complete submission file, which wraps a form and its exhibits in one text."""

import re
from typing import NamedTuple

from lazarus.corpus.identity.names import usual_form
from lazarus.errors import UnreadableFileError
from lazarus.values.filing import Identity

#: The first is that of a whole submission, and the last that of one document served alone.
OPENING = re.compile(rb"<SEC-DOCUMENT>|<SEC-HEADER>|\A\s*<DOCUMENT>\s*<TYPE>", re.IGNORECASE)
_DOCUMENT = re.compile(rb"<DOCUMENT>\s*<TYPE>(\S++).{,2000}?<TEXT>\s*(?:<XBRL>\s*)?", re.DOTALL)
#: Pictures, archives, and the XBRL data that the form's own tags repeat.
_NOT_TEXT = re.compile(rb"GRAPHIC|ZIP|EXCEL|XML|JSON|PDF|EX-10[01]\.")
_HTML = re.compile(rb"<(?:html|body|div|p[ >])", re.IGNORECASE)


class Document(NamedTuple):
    content: bytes
    is_html: bool
    #: Such as "EX-99.1".
    kind: str = ""


def split_submission(content: bytes) -> tuple[list[Document], Identity]:
    """The form and its exhibits, in order, and what the header says of the filer."""
    *wrapped, rest = content.split(b"</TEXT>")
    if b"<TEXT>" in rest or not wrapped:
        raise UnreadableFileError("the file is cut short: its last document never ends")
    documents = []
    for part in wrapped:
        if (found := _DOCUMENT.search(part)) and not _NOT_TEXT.match(found[1]):
            body = part[found.end() :]
            if not body.startswith((b"<PDF>", b"begin 644")):
                kind = ascii(found[1][:20].decode("latin-1")).strip("'")
                documents.append(Document(body, bool(_HTML.search(body, 0, 4096)), kind))
    return documents, _filer(content.partition(b"<DOCUMENT>")[0].decode("ascii", "replace"))


def _filer(header: str) -> Identity:
    """The first filer is the parent, where several file together."""
    own = "".join(header.split("COMPANY DATA:")[:2])

    def values(field: str) -> list[str]:
        return [value.strip() for value in re.findall(rf"{field}:[ \t]*(\S.*)", own)]

    names, forms = values("COMPANY CONFORMED NAME"), values("CONFORMED SUBMISSION TYPE")
    return Identity(
        company=next(iter(names), None),
        aliases=tuple(values("FORMER CONFORMED NAME")),
        cik=next((int(key) for key in values("CENTRAL INDEX KEY") if key.isdecimal()), None),
        form=next(map(usual_form, forms), None),
    )
