import pytest

from tests.support.audit import KEY
from tests.support.models import require_models
from tests.support.sites import Site
from tests.system.firms import write_firms


@pytest.fixture(scope="session")
def firms(tmp_path_factory):
    return write_firms(tmp_path_factory.mktemp("filings"))


@pytest.fixture(scope="session")
def reference(firms, tmp_path_factory):
    """All the firms, ingested with no mishap and no vectors. Only to be read."""
    site = Site(tmp_path_factory.mktemp("reference"), {"audit_key": KEY})
    site.invoke("ingest", "--no-vectors", firms[0].path.parent)
    return site


@pytest.fixture(scope="session")
def embedded(reference, firms, tmp_path_factory):
    """The same with vectors."""
    require_models()
    site = reference.copied(tmp_path_factory.mktemp("embedded") / "home")
    site.invoke("ingest", firms[0].path.parent)
    return site


@pytest.fixture
def empty(tmp_path):
    return Site(tmp_path / "empty", {"audit_key": KEY})


@pytest.fixture
def site(reference, tmp_path):
    return reference.copied(tmp_path / "home")
