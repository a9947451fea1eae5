import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.support import COURSE, ROOT
from tests.workspace import run

OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
WITH_SLIDERS = [
    "evaluation/overfitting",
    "supervised/knn",
    "clustering/kmeans",
    "optimization/gradient_descent",
    "regression/lasso",
]


def test_every_page_is_clean_on_a_desktop_and_a_phone(browser, address, site):
    page, problems = browser.new_page(), []
    page.on(
        "console",
        lambda message: message.type == "error" and problems.append(f"{page.url}: {message.text}"),
    )
    page.on("pageerror", lambda error: problems.append(f"{page.url}: {error}"))
    page.on(
        "request",
        lambda request: (
            request.url.startswith((address, "data:", "blob:")) or problems.append(request.url)
        ),
    )
    paths = sorted(path.parent.relative_to(site).as_posix() for path in site.rglob("index.html"))
    assert len(paths) > len(COURSE.exercises)
    for path in paths:
        page.goto(f"{address}{path}/")
        page.evaluate("document.fonts.ready")
        # The search box would otherwise still be sliding to its new width.
        page.add_style_tag(content="* { transition: none !important }")
        for width in (1280, 375):
            page.set_viewport_size({"width": width, "height": 800})
            if page.evaluate(OVERFLOWS):
                problems.append(f"{path} scrolls sideways at {width}")
    assert problems == []


@pytest.mark.parametrize("width", [1280, 375])
@pytest.mark.parametrize(
    ("words", "target"), [("soft threshold", "lasso"), ("Laplace smoothing", "naive_bayes")]
)
def test_search(browser, address, words, target, width):
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.goto(address)
    page.locator("label.md-header__button[for=__search]" if width < 900 else "[name=query]").click()
    page.locator("[name=query]").press_sequentially(words)
    expect(page.locator(f".md-search-result a[href*='{target}/']").first).to_be_visible(
        timeout=60_000
    )


@pytest.mark.parametrize("path", WITH_SLIDERS)
def test_slider_changes_the_frame(browser, address, path):
    page = browser.new_page()
    page.goto(f"{address}{path}/")
    shown = []
    for key in ("Home", "End"):
        page.locator(".slider input").press(key)
        frame = page.locator("figure .frame:visible")
        assert page.locator(".slider output").inner_text() == frame.get_attribute("data-value")
        shown.append(frame.screenshot())
    assert shown[0] != shown[1]


def test_maths_and_figures_need_no_javascript(browser, address):
    page = browser.new_page(java_script_enabled=False)
    page.goto(f"{address}regression/lasso/")
    expect(page.locator("div.maths math").first).to_be_visible()
    expect(page.locator("figure svg:visible")).to_have_count(1)
    expect(page.locator(".slider")).to_be_hidden()


def test_zensical_builds_the_same_pages(site, tmp_path):
    for name in ("checks", "docs", "figures", "solutions", "theme", ".mlkata/figures"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("course.toml", "mkdocs.yml"):
        shutil.copy(ROOT / name, tmp_path)
    built = run(sys.executable, "-m", "zensical", "build", cwd=tmp_path, timeout=900)
    assert built.returncode == 0, built.stderr
    for exercise in COURSE.exercises.values():
        ours, theirs = (
            (root / exercise.part / exercise.slug / "index.html").read_text("utf-8")
            for root in (site, tmp_path / "site")
        )
        for marker in ("<math", '<figure class="drawing"', 'class="why"'):
            assert ours.count(marker) == theirs.count(marker) > 0
