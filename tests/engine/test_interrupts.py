"""However a run is stopped, it leaves no process behind."""

import signal
import sys

import pytest

from tests.workspace import TOTAL, alive, wait_until

SPAWNS_AND_LOOPS = f"""
import subprocess, sys
def double(x):
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
    open("looping", "w").close()
    while True:
        pass
{TOTAL}
"""


@pytest.mark.skipif(sys.platform != "linux", reason="uses the fork server")
@pytest.mark.parametrize("names", [["scale"], []], ids=["alone", "with workers"])
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_survives(toy, stop, names):
    toy.solve(scale=SPAWNS_AND_LOOPS)
    with toy.started(
        "check", *names, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        wait_until((toy.root / "looping").exists)
        family = process.children(recursive=True)
        assert len(family) >= 3
        process.send_signal(getattr(signal, stop))
        assert process.wait(30) != 0
    wait_until(lambda: not alive(family), 30)
    assert "Traceback" not in toy.output()
