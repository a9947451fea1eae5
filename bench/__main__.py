"""python -m bench [check] [watch] [grading] [scale] [references], on an idle machine."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from mlkata.threads import ONE_THREAD

BENCHMARKS = {
    "check": "learner",
    "watch": "learner",
    "grading": "grading",
    "scale": "grading",
    "references": "references",
}

os.environ.update(ONE_THREAD)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        getattr(import_module(f"bench.{BENCHMARKS[name]}"), name)(Path(folder))
