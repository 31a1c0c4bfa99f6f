import os

import pytest
from hypothesis import settings as hypothesis_settings

from lazarus.settings import Settings

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60
)
hypothesis_settings.load_profile("seeded")

# The developer's own settings must not reach a test. LAZARUS_TEST_* are the tests' own.
for name in list(os.environ):
    if name.startswith(("LAZARUS_", "OPENAI_")) and not name.startswith("LAZARUS_TEST_"):
        del os.environ[name]


@pytest.fixture
def settings(tmp_path):
    return Settings.load(home=tmp_path / "home")
