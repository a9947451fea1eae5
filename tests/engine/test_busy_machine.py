"""Time limits count the learner's own time, so other work cannot change a verdict."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.workspace import RIGHT, statuses

WORKS_FOR_HALF_THE_LIMIT = """
import time
started, began = time.process_time(), time.monotonic()
while time.process_time() - started < 0.5:
    pass
open("waited", "w").write(str(time.monotonic() - began))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_waiting_for_a_core_is_not_charged(toy):
    core = min(os.sched_getaffinity(0))
    pinned = f"import os; os.sched_setaffinity(0, [{core}])\n"
    toy.solve(scale=pinned + WORKS_FOR_HALF_THE_LIMIT + RIGHT)
    with ExitStack() as stack:
        for _ in range(3):
            # A session each, since Linux may share a core between sessions and not processes.
            rival = subprocess.Popen(
                [sys.executable, "-c", f"{pinned}while True: pass"], start_new_session=True
            )
            stack.enter_context(rival)
            stack.callback(rival.kill)
        report = toy.report("check", "scale", MLKATA_TIME_LIMIT="1")
    assert statuses(report) == {"scale": "passed"}
    if float((toy.root / "waited").read_text()) < 1:
        pytest.skip("the rivals did not slow it past the limit, so this showed nothing")
