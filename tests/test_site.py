"""What makes the build fail, and what the front pages promise."""

import re

import markdown
import pytest
import yaml

from mlkata.course import Course
from mlkata.errors import CourseError
from mlkata.site import svg
from mlkata.workspace import fill
from tests.support import COURSE, ROOT, SOLUTIONS
from tests.workspace import TOY, mlkata, write


def html(text):
    options = {"pymdownx.arithmatex": {"generic": True}, "mlkata.site": {"course": str(ROOT)}}
    return markdown.markdown(text, extensions=list(options), extension_configs=options)


def test_tex_becomes_mathml_and_code_keeps_its_dollars():
    assert "<mfrac>" in html(r"$\frac12$ and `$HOME`")


@pytest.mark.parametrize("text", [r"$\nonsense{x}$", "text\n$$\nx\n$$\ntext", "$ x $"])
def test_bad_maths_fails_the_build(text):
    with pytest.raises(CourseError):
        html(text)


def test_navigation_follows_the_registry():
    """The strict build then fails for an exercise without a page."""
    sections = {
        title: pages
        for entry in yaml.safe_load((ROOT / "mkdocs.yml").read_text())["nav"]
        for title, pages in entry.items()
    }
    for part in COURSE.parts:
        assert sections[part.title] == [
            f"{part.slug}/{name}.md" for name in ["index", *(e.slug for e in part.exercises)]
        ]


def test_figure_is_drawn_again_only_after_a_change(tmp_path, monkeypatch):
    fill(Course.at(TOY), tmp_path)
    course, drawn = Course.at(tmp_path), []
    monkeypatch.setattr(svg, "_draw", lambda *_: drawn.append(1) or "figure")
    for change in ("", "", "# edited\n"):
        with (tmp_path / "solutions/basics/scale.py").open("a") as file:
            file.write(change)
        svg.figure_html(course, course.exercises["twice"])
    assert len(drawn) == 2


def test_unlabelled_axis_fails_the_build(tmp_path):
    fill(Course.at(TOY), tmp_path)
    with pytest.raises(CourseError, match="no label"):
        svg.figure_html(Course.at(tmp_path), Course.at(tmp_path).exercises["scale"])


def test_front_pages_show_a_real_failure(tmp_path):
    fill(COURSE, tmp_path)
    right = (SOLUTIONS / "regression/ridge.py").read_text("utf-8")
    write(tmp_path / "exercises/regression/ridge.py", right.replace("+ lam * w", "+ 2 * lam * w"))
    output = mlkata("check", "ridge", cwd=tmp_path, NOX_CURRENT_SESSION="check").stdout
    for name in ("README.md", "docs/index.md"):
        assert (
            re.search(r"```text\n(.*?)```", (ROOT / name).read_text("utf-8"), re.DOTALL)[1]
            in output
        )
