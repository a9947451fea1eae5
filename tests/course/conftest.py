import pytest

from tests.support import COURSE


def pytest_generate_tests(metafunc):
    if "exercise" in metafunc.fixturenames:
        names = metafunc.config.getoption("only").replace(",", " ").split()
        exercises = COURSE.select(names)
        metafunc.parametrize("exercise", exercises, ids=[exercise.slug for exercise in exercises])


@pytest.fixture
def seeds(pytestconfig):
    first = pytestconfig.getoption("seed")
    return range(first, first + pytestconfig.getoption("seeds"))
