from mlkata.kit import Floats, expect_close, learner

from .test_scale import vectors


@learner(inputs=vectors)
def quadruple(x):
    return Floats(len(x))


@quadruple.claim("task")
def test_quadruples(x):
    """Each entry is multiplied by 4."""
    expect_close(quadruple(x), 4 * x)
