"""A quick slice of `nox -s audit`."""

import re
import sys

from tests.support import ROOT
from tests.workspace import run


def test_slice_finds_no_problem():
    done = run(
        sys.executable,
        "-m",
        "audit",
        "--only",
        "ridge,kmeans",
        "--seeds",
        "2",
        "--jobs",
        "1",
        cwd=ROOT,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    for measure in ("mutants caught", "runs passed", "wrong solutions caught", "shortcuts caught"):
        assert re.search(rf"[1-9]\d* {measure}", done.stdout)
