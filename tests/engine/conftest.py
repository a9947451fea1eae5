import pytest

from tests.support import COURSE, judged
from tests.workspace import write


@pytest.fixture
def verdict(tmp_path):
    """Judges text as one of the real exercises. Gives each unfinished function's stopping check."""

    def judge(slug, text, **others):
        for name, content in {slug: text, **others}.items():
            write(tmp_path / f"{name}.py", content)
        return {stop.function: stop for stop in judged(tmp_path, COURSE.exercises[slug]).stops}

    return judge
