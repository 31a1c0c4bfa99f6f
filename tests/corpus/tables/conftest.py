import pytest

from tests.support.filings import write_filing, write_html_filing
from tests.support.reading import read


@pytest.fixture(
    params=[("f.pdf", write_filing), ("f.html", write_html_filing)], ids=["pdf", "html"]
)
def filed(request, tmp_path):
    """Reads some pages behind a cover, once as a PDF and once as HTML."""
    name, write = request.param
    return lambda *pages, **details: read(write(tmp_path / name, pages, **details))
