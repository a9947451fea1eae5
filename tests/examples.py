"""Runs the pycon blocks of a page. Each block stands alone, with NumPy imported."""

import doctest
import re
import textwrap
import warnings

import numpy as np


def assert_examples_hold(path, names):
    """Returns the number of blocks."""
    blocks = re.findall(
        r"^ *```pycon\n(.*?)^ *```", path.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for block in blocks:
        example = doctest.DocTestParser().get_doctest(
            textwrap.dedent(block), {"np": np, **names}, path.name, None, 0
        )
        with warnings.catch_warnings():
            warnings.simplefilter("error", FutureWarning)
            warnings.simplefilter("error", DeprecationWarning)
            # scikit-learn 1.10 needs Python 3.12, and 1.9 lacks the new name. The pages say so.
            warnings.filterwarnings("ignore", "'C' was deprecated in version 1.10")
            assert not runner.run(example).failed
    return len(blocks)
