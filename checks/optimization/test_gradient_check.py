from functools import partial

import numpy as np

from checks.shared import datasets
from checks.shared.smooth_objectives import logistic
from mlkata.kit import Floats, Number, expect, expect_close, learner


def cubic(w, a):
    return np.sum(w**3) + np.sum(a * w) ** 2


def cubic_gradient(w, a):
    return 3 * w**2 + 2 * np.sum(a * w) * a


def cubic_objective(w, a, bug, unit=1.0):
    return unit * cubic(w, a), unit * (cubic_gradient(w, a) + bug)


def exponential(w):
    return np.exp(w).sum()


def bowl(w, bug=0.0):
    return np.sum(w**2), 2 * w + bug


def logistic_value(w, X, y):
    return logistic(w, X, y, 2.0)[0]


def logistic_with_bug(w, X, y, entry):
    value, gradient = logistic(w, X, y, 2.0)
    gradient[entry] *= 1.01
    return value, gradient


def on_cubic(draw, w):
    """A cubic's central difference is known exactly, and the squared sum couples the entries."""
    a, v, bug = (draw.array(*w.shape) for _ in range(3))
    draw.assume(np.linalg.norm(cubic_gradient(w, a)) > 0.5)
    functions = {"f": partial(cubic, a=a), "objective": partial(cubic_objective, a=a, bug=bug)}
    h = draw.choice(0.5, 0.1, 0.25, 2.0, 0.01, 1e-5)
    return {**functions, "w": w, "v": v, "h": h, "a": a, "bug": bug}


def vectors(draw):
    return on_cubic(draw, draw.array(draw.size(1, 4)))


def matrices(draw):
    return on_cubic(draw, draw.array(*draw.choice((2, 2), (2, 3), (3, 1), (2, 1, 2))))


def integer_vectors(draw):
    return on_cubic(draw, draw.rng.integers(-3, 4, draw.size(1, 3)))


def cubic_slopes(w, a, h):
    """By Taylor's theorem: the derivative, plus h^2 / 6 times the third derivative."""
    return cubic_gradient(w, a) + h**2


def relative_error(claimed, measured):
    difference, *sizes = (np.sqrt(np.sum(g**2)) for g in (claimed - measured, claimed, measured))
    return difference / sum(sizes)


def tumours():
    X, y = datasets.binary(rows=40, columns=5)
    return X, y, np.linspace(-1, 0.6, 5)


@learner(inputs=vectors, examples=20)
def directional_derivative(f, w, v, h):
    return Number()


@learner(inputs=vectors, examples=16)
def numerical_gradient(f, w, h):
    return Floats(*w.shape)


@learner(inputs=vectors, examples=16)
def gradient_error(objective, w, h):
    return Number()


def expect_slope_along(f, w, v, h, a):
    expected = np.sum(cubic_gradient(w, a) * v) + h**2 * np.sum(v**3)
    expect_close(directional_derivative(f, w, v, h), expected, versus="the central difference")


def expect_slopes(f, w, h, a):
    expect_close(numerical_gradient(f, w, h), cubic_slopes(w, a, h), "your slopes")


def expect_error(objective, w, h, a, bug):
    expected = relative_error(cubic_gradient(w, a) + bug, cubic_slopes(w, a, h))
    expect_close(gradient_error(objective, w, h), expected)


def expect_second_order(estimate, truth):
    coarse, fine = (np.linalg.norm(estimate(h) - truth) for h in (0.02, 0.01))
    summary = "Halving h should divide the error by 4."
    expect(3.9 * fine < coarse < 4.1 * fine, summary, error_at_h=coarse, error_at_half_of_h=fine)


@directional_derivative.claim("central-differences")
def test_slope_of_cubic(f, w, v, h, a):
    """On a cubic it is the true slope plus h^2 / 6 times the third derivative."""
    expect_slope_along(f, w, v, h, a)


@directional_derivative.claim("second-order-accuracy")
def test_slope_is_second_order():
    """Halving h divides the error by 4."""
    w, v = np.array([0.0, 1.0]), np.array([1.0, 2.0])
    expect_second_order(lambda h: directional_derivative(exponential, w, v, h), np.exp(w) @ v)


@directional_derivative.claim("from-slopes-to-a-gradient")
def test_slope_is_gradient_times_direction():
    """For a loss on real data and a small h, it is the dot product of the gradient with v."""
    X, y, w = tumours()
    slope = directional_derivative(partial(logistic_value, X=X, y=y), w, X[0], 1e-5)
    expect_close(slope, logistic(w, X, y, 2.0)[1] @ X[0], versus="gradient @ v")


@directional_derivative.claim("central-differences", inputs=matrices, examples=5, edge=True)
def test_slope_for_any_shape(f, w, v, h, a):
    """The point and the direction may be arrays of any shape."""
    expect_slope_along(f, w, v, h, a)


@directional_derivative.claim("central-differences", inputs=integer_vectors, examples=6, edge=True)
def test_slope_at_integers(f, w, v, h, a):
    """A step from an array of integers is not rounded."""
    expect_slope_along(f, w, v, h, a)


@numerical_gradient.claim("from-slopes-to-a-gradient")
def test_slopes_of_cubic(f, w, h, a):
    """Each entry is the central difference along that entry, with the others held still."""
    expect_slopes(f, w, h, a)


@numerical_gradient.claim("second-order-accuracy")
def test_gradient_is_second_order():
    """Halving h divides the error of the whole gradient by 4."""
    w = np.array([0.0, 1.0, -2.0])
    expect_second_order(lambda h: numerical_gradient(exponential, w, h), np.exp(w))


@numerical_gradient.claim("the-choice-of-h")
def test_matches_formula_on_real_data():
    """For a loss on real data and h = 1e-5, it agrees with the true gradient to six digits."""
    X, y, w = tumours()
    slopes = numerical_gradient(partial(logistic_value, X=X, y=y), w, 1e-5)
    expect_close(slopes, logistic(w, X, y, 2.0)[1], "your slopes", "the gradient")


@numerical_gradient.claim("from-slopes-to-a-gradient", inputs=matrices, examples=6, edge=True)
def test_slopes_for_any_shape(f, w, h, a):
    """For an array of any shape, each entry is moved on its own."""
    expect_slopes(f, w, h, a)


@numerical_gradient.claim("central-differences", inputs=integer_vectors, examples=8, edge=True)
def test_slopes_at_integers(f, w, h, a):
    """For an array of integers, neither the steps nor the slopes are rounded."""
    expect_slopes(f, w, h, a)


@gradient_error.claim("comparing-two-gradients")
def test_error_matches_definition(objective, w, h, a, bug):
    """It is the distance between the two gradients, over the sum of their lengths."""
    expect_error(objective, w, h, a, bug)


@gradient_error.claim("comparing-two-gradients")
def test_finds_planted_error():
    """On real data it clears a right gradient, and finds an error of 1% in any one entry."""
    X, y, w = tumours()
    error = gradient_error(partial(logistic, X=X, y=y, lam=2.0), w, 1e-5)
    expect(0 <= error < 1e-7, "This gradient is right, so the error is tiny.", your_result=error)
    for entry in range(len(w)):
        objective = partial(logistic_with_bug, X=X, y=y, entry=entry)
        expected = relative_error(objective(w)[1], logistic(w, X, y, 2.0)[1])
        expect_close(gradient_error(objective, w, 1e-5), expected, scale=1e4 * expected)


@gradient_error.claim("comparing-two-gradients", edge=True)
def test_both_gradients_zero():
    """Where both gradients are zero the error is 0."""
    expect_close(gradient_error(bowl, np.zeros(2), 0.5), 0)


@gradient_error.claim("comparing-two-gradients", edge=True)
def test_one_gradient_zero():
    """Where only one of the gradients is zero the error is 1."""
    for w in (np.zeros(2), np.ones(2)):
        expect_close(gradient_error(partial(bowl, bug=-2.0), w, 0.5), 1)


@gradient_error.claim("comparing-two-gradients", examples=3, edge=True)
def test_error_in_any_units(objective, w, h, a, bug):
    """The error does not depend on the units of the objective."""
    for unit in (1e-20, 1e9):
        expect_error(partial(objective, unit=unit), w, h, a, bug)


@gradient_error.claim("comparing-two-gradients", inputs=matrices, examples=6, edge=True)
def test_error_for_any_shape(objective, w, h, a, bug):
    """For an array of any shape, the norms run over all the entries."""
    expect_error(objective, w, h, a, bug)


@gradient_error.claim("central-differences", inputs=integer_vectors, examples=4, edge=True)
def test_error_at_integers(objective, w, h, a, bug):
    """It is right at an array of integers."""
    expect_error(objective, w, h, a, bug)
