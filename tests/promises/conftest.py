from pathlib import Path

import pytest

_RELEASES = sorted((Path(__file__).parent / "releases").iterdir())


@pytest.fixture(scope="module", params=_RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder of one release's fixtures, as write_fixtures.py wrote it."""
    return request.param
