import numpy as np

from checks.shared import datasets
from checks.shared.linear import binary_data, with_weights
from mlkata.kit import Floats, expect_at_most, expect_close, expect_convex, learner, oracle


def classifiers(draw):
    return with_weights(draw, binary_data(draw))


def some_margins(draw):
    """None is 0, which is an edge case."""
    n = draw.size(1, 8)
    m = draw.array(n)
    return {"m": np.where(m == 0, 0.5, m), "other": draw.array(n)}


def borderline_margins(draw):
    size = draw.choice(1e-12, 1e-300)
    return {"m": draw.rng.permutation([0.0, -0.0, size, -size])}


def large_margins(draw):
    sizes = np.array([draw.choice(1000.0, 1e6), draw.choice(50.0, 720.0, 20.0)])
    return {"m": draw.rng.permutation(np.r_[sizes, -sizes, 0, 1])}


def errors(m):
    return np.heaviside(-m, 1)


def half_squares(m):
    return np.square(m - 1) / 2


def hinges(m):
    return (np.abs(1 - m) + 1 - m) / 2


def surprises(m):
    return (np.abs(m) - m) / 2 + np.log1p(np.exp(-np.abs(m)))


@oracle
def real_losses():
    """The margins of a rough tumour classifier, and scikit-learn's mean of each loss."""
    from sklearn import metrics

    X, y = datasets.binary()
    scores = -X[:, :3].sum(axis=1)
    return y * scores, {
        zero_one_loss.name: metrics.zero_one_loss(y, np.sign(scores)),
        squared_loss.name: metrics.mean_squared_error(y, scores) / 2,
        hinge_loss.name: metrics.hinge_loss(y, scores),
        logistic_loss.name: metrics.log_loss(y, 1 / (1 + np.exp(-scores))),
    }


@learner(inputs=classifiers)
def margins(w, X, y):
    return Floats(len(y))


@learner(inputs=some_margins)
def zero_one_loss(m):
    return Floats(len(m))


@learner(inputs=some_margins)
def squared_loss(m):
    return Floats(len(m))


@learner(inputs=some_margins)
def hinge_loss(m):
    return Floats(len(m))


@learner(inputs=some_margins)
def logistic_loss(m):
    return Floats(len(m))


def expect_each(loss, definition, m):
    """Each entry has its own scale, so that a huge loss cannot hide an error in a small one."""
    want = definition(m)
    expect_close(loss(m), want, "your losses", scale=np.maximum(want, 1))


def expect_sklearn_mean(loss):
    m, means = real_losses()
    expect_close(loss(m).mean(), means[loss.name], "mean of your losses", "scikit-learn's")


def expect_bound(losses, m):
    summary = "An error must cost at least 1, and nothing may cost less than 0."
    expect_at_most(summary, zero_one_loss=errors(m), your_bound=losses)


def expect_never_rises(loss, m):
    summary = "A larger margin costs more."
    expect_at_most(summary, your_losses_at_m_plus_2=loss(m + 2), your_losses_at_m=loss(m))


@margins.claim("the-margin")
def test_label_times_score(w, X, y):
    """Each margin is the example's label times its score."""
    expect_close(margins(w, X, y), np.einsum("i,ij,j->i", y, X, w), "your margins")


@margins.claim("the-margin", examples=10)
def test_classes_are_treated_alike(w, X, y):
    """Swapping the two classes and negating w leaves every margin as it was."""
    expect_close(margins(-w, X, -y), margins(w, X, y), "after the swap", "before")


@zero_one_loss.claim("the-0-1-loss")
def test_counts_errors(m):
    """A negative margin costs 1 and a positive one nothing."""
    expect_each(zero_one_loss, errors, m)


@zero_one_loss.claim("the-0-1-loss", examples=10)
def test_only_the_sign_matters(m):
    """Scaling the margins changes nothing, so the loss has no slope to follow."""
    expect_close(zero_one_loss(m / 100), zero_one_loss(m), "your losses at m / 100", "at m")


@zero_one_loss.claim("in-scikit-learn")
def test_mean_is_error_rate():
    """On real data its mean is scikit-learn's error rate."""
    expect_sklearn_mean(zero_one_loss)


@zero_one_loss.claim("the-0-1-loss", inputs=borderline_margins, examples=12, edge=True)
def test_zero_margin_is_an_error(m):
    """A margin of 0 is an error, and the tiniest positive one is not."""
    expect_each(zero_one_loss, errors, m)


@squared_loss.claim("the-squared-loss")
def test_is_half_squared_error(m):
    """It is half the squared distance from the margin to 1."""
    expect_each(squared_loss, half_squares, m)


@squared_loss.claim("the-squared-loss", examples=10)
def test_too_right_is_punished(m):
    """A margin above 1 costs as much as one equally far below."""
    expect_close(squared_loss(2 - m), squared_loss(m), "your losses at 2 - m", "at m")


@squared_loss.claim("upper-bounds", examples=10)
def test_doubled_it_bounds_errors(m):
    """Twice the loss is at least the 0-1 loss."""
    expect_bound(2 * squared_loss(m), m)


@squared_loss.claim("convexity", examples=6)
def test_squared_loss_is_convex(m, other):
    """The total loss is convex."""
    expect_convex(lambda m: squared_loss(m).sum(), m, other)


@squared_loss.claim("in-scikit-learn")
def test_mean_is_half_sklearn_error():
    """On real data its mean is half of scikit-learn's mean squared error of the scores."""
    expect_sklearn_mean(squared_loss)


@squared_loss.claim("the-squared-loss", inputs=large_margins, examples=6, edge=True)
def test_squared_loss_at_large_margins(m):
    """It keeps growing at large margins of either sign."""
    expect_each(squared_loss, half_squares, m)


@hinge_loss.claim("the-hinge-loss")
def test_is_shortfall_from_one(m):
    """It is the amount by which the margin falls short of 1."""
    expect_each(hinge_loss, hinges, m)


@hinge_loss.claim("the-hinge-loss", examples=10)
def test_hinge_spares_too_right(m):
    """Being too right is not punished: the loss never rises with the margin."""
    expect_never_rises(hinge_loss, m)


@hinge_loss.claim("upper-bounds", examples=10)
def test_hinge_bounds_errors(m):
    """It is at least the 0-1 loss."""
    expect_bound(hinge_loss(m), m)


@hinge_loss.claim("convexity", examples=6)
def test_hinge_loss_is_convex(m, other):
    """The total loss is convex."""
    expect_convex(lambda m: hinge_loss(m).sum(), m, other)


@hinge_loss.claim("in-scikit-learn")
def test_mean_is_sklearn_hinge():
    """On real data its mean is scikit-learn's hinge_loss."""
    expect_sklearn_mean(hinge_loss)


@hinge_loss.claim("the-hinge-loss", inputs=large_margins, examples=6, edge=True)
def test_hinge_at_large_margins(m):
    """It is right at the kink and at large margins of either sign."""
    expect_each(hinge_loss, hinges, m)
    expect_each(hinge_loss, hinges, 1e100 * m)


@logistic_loss.claim("the-logistic-loss")
def test_is_smoothed_maximum(m):
    """It is log(1 + exp(-m))."""
    expect_each(logistic_loss, surprises, m)


@logistic_loss.claim("the-logistic-loss", examples=10)
def test_logistic_spares_too_right(m):
    """Being too right is not punished: the loss never rises with the margin."""
    expect_never_rises(logistic_loss, m)


@logistic_loss.claim("upper-bounds", examples=10)
def test_in_bits_it_bounds_errors(m):
    """Divided by log 2, it is at least the 0-1 loss."""
    expect_bound(logistic_loss(m) / np.log(2), m)


@logistic_loss.claim("convexity", examples=6)
def test_logistic_loss_is_convex(m, other):
    """The total loss is convex."""
    expect_convex(lambda m: logistic_loss(m).sum(), m, other)


@logistic_loss.claim("in-scikit-learn")
def test_mean_is_sklearn_log_loss():
    """On real data its mean is scikit-learn's log_loss."""
    expect_sklearn_mean(logistic_loss)


@logistic_loss.claim("avoiding-overflow", inputs=large_margins, examples=12, edge=True)
def test_does_not_overflow(m):
    """It is right for margins from -1e6 to 1e6."""
    expect_each(logistic_loss, surprises, m)


@logistic_loss.claim("avoiding-overflow", edge=True)
def test_no_early_shortcut():
    """It is not rounded to 0 or to -m while the difference still shows."""
    expect_each(logistic_loss, surprises, np.array([-10.5, -7.5, -5.5, 5.5, 7.5, 10.5, 12.5]))
