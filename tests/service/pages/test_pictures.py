import os
from functools import partial

import pytest

from lazarus.errors import UnreadableFileError
from lazarus.service.pages import pictures


def test_a_crash_while_drawing_costs_only_that_page(engine):
    corpus = engine.corpus()
    with pytest.raises(UnreadableFileError, match="cannot be shown: it crashed"):
        pictures._apart(partial(os._exit, 3))
    assert pictures.page_image(corpus.original(corpus.filings[0].sha256), 1).startswith(b"\x89PNG")
