"""Where the figures of a batch's workbook lead."""

from collections.abc import Callable

from lazarus.analyst.tables.statements.links import link_to_files, site_address
from lazarus.store.view import CorpusView
from lazarus.values.answer import Answer

#: The address of a cited answer's source, or "" for none.
SourceLink = Callable[[Answer], str]


def link_to_page(server: str) -> SourceLink:
    """The answer on a service's web page, with its cell marked."""
    site = site_address(server)
    return lambda answer: f"{site}#answer/{answer.id}/source"


def link_to_stored_file(corpus: CorpusView) -> SourceLink:
    link = link_to_files(corpus)
    return lambda answer: link(answer.citations[0]) if answer.citations[0].sha256 in corpus else ""
