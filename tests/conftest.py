import os
import sys

import pytest
from hypothesis import settings

from mlkata.threads import ONE_THREAD

os.environ.update(ONE_THREAD)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--only", default="", help="test only these exercises or parts, by commas")
    parser.addoption("--seeds", type=int, default=1, help="judge the course on this many seeds")


@pytest.fixture
def toy(tmp_path):
    from tests.workspace import Workspace

    return Workspace(tmp_path / "a workspace é")


@pytest.fixture(autouse=True)
def _oracles_may_not_warn(monkeypatch):
    monkeypatch.setattr(sys.modules["mlkata.kit.oracle"], "TOLERATED", [])
