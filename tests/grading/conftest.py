from functools import cache

import pytest

from mlkata.errors import UsageError
from mlkata.grading.sandbox import confinement_for
from tests.support import COURSE


@cache
def why_not_confined():
    try:
        confinement_for(COURSE, [])
    except UsageError as error:
        return str(error)
    return None


@pytest.fixture
def confined():
    if reason := why_not_confined():
        pytest.skip(reason)
