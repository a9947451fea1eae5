import numpy as np

from mlkata.kit import Floats, Number, expect_close, learner


def vectors(draw):
    return {"x": draw.array(draw.size(1, 6))}


@learner(inputs=vectors)
def double(x):
    return Floats(len(x))


@learner(inputs=vectors)
def total(x):
    return Number()


@double.claim("task")
def test_doubles(x):
    """Each entry is doubled."""
    expect_close(double(x), 2 * x)


@total.claim("task")
def test_adds(x):
    """The entries are added."""
    expect_close(total(x), x.sum())


@total.claim("task", edge=True)
def test_empty():
    """No entries add up to 0."""
    expect_close(total(np.zeros(0)), 0)
