from functools import partial
from itertools import combinations

import numpy as np

from checks.shared import datasets
from checks.shared.linear import regression_data
from mlkata.kit import (
    Floats,
    Indices,
    ListOf,
    Spy,
    expect,
    expect_close,
    expect_equal,
    expect_minimum,
    generator,
    learner,
    numeric_gradient,
    oracle,
)


def ridge_gradient(w, batch, X, y, lam):
    terms = [(X[i] @ w - y[i]) * X[i] for i in batch]
    return len(y) * np.mean(terms, axis=0) + lam * w


def towards_targets(w, batch, y):
    return w - y[batch].mean()


def ridge_value(w, X, y, lam):
    return (np.sum((X @ w - y) ** 2) + lam * np.sum(w**2)) / 2


def estimates(draw, rows=(2, 8)):
    data = regression_data(draw, rows, columns=(1, 4))
    n, d = data["X"].shape
    batch = draw.rng.permutation(n)[: draw.size(1, n)]
    return {"w": draw.array(d), **data, "lam": draw.positive(0.1, 10), "batch": batch}


def small_estimates(draw):
    return estimates(draw, rows=(3, 5))


def extreme_estimates(draw):
    return {**estimates(draw, rows=(1, 2)), "lam": 0.0}


def epochs(draw):
    batch_size = draw.size(2, 5)
    return {"n": batch_size + draw.size(1, 12), "batch_size": batch_size, "rng": draw.generator()}


def extreme_epochs(draw):
    n, batch_size = draw.choice((1, 1), (3, 4), (5, 5), (4, 1), (6, 3), (2, 100), (301, 32))
    return {"n": n, "batch_size": batch_size, "rng": draw.generator()}


def schedules(draw):
    power = draw.choice(0.5, 1.0, 0.75, 0.25)
    return {"step": draw.positive(), "power": power, "updates": draw.size(2, 9)}


def runs(draw):
    """Often several epochs, with a short last batch, and an end in the middle of an epoch."""
    batch_size = draw.size(1, 3)
    n, d = batch_size + draw.size(1, 4), draw.size(1, 2)
    gradient = partial(ridge_gradient, X=draw.grid(n, d, low=-1, high=2), y=draw.array(n), lam=2.0)
    return {
        "gradient": gradient,
        "w": draw.array(d),
        "n": n,
        "batch_size": batch_size,
        "steps": draw.rng.permutation(np.arange(1, 10))[: draw.size(2, 9)] / 100,
        "rng": draw.generator(),
    }


def batch_sizes(n, batch_size):
    return np.bincount(np.arange(n) // batch_size).tolist()


def many_rows():
    rng, n = generator("many rows"), 40_000
    return np.ones(2), rng.random((n, 2)), rng.random(n), 2.0, np.array([7, 30_000, 2])


@oracle
def sklearn_ridge(X, y, lam):
    from sklearn.linear_model import Ridge

    return Ridge(alpha=lam, solver="cholesky", fit_intercept=False).fit(X, y).coef_


@oracle
def sklearn_batch_sizes(n, batch_size):
    from sklearn.utils import gen_batches

    return [part.stop - part.start for part in gen_batches(n, batch_size)]


@oracle
def sklearn_one_pass(X, y, step, power):
    from sklearn.linear_model import SGDRegressor

    model = SGDRegressor(
        penalty=None,
        fit_intercept=False,
        learning_rate="invscaling",
        eta0=step,
        power_t=power,
        shuffle=False,
    )
    return model.partial_fit(X, y).coef_


@learner(inputs=estimates, examples=20)
def minibatch_gradient(w, X, y, lam, batch):
    return Floats(len(w))


@learner(inputs=epochs, examples=20)
def epoch_batches(n, batch_size, rng):
    return ListOf(Indices(None, below=n))


@learner(inputs=schedules, examples=12)
def step_sizes(step, power, updates):
    return Floats(updates)


@learner(inputs=runs, examples=12)
def sgd(gradient, w, n, batch_size, steps, rng):
    return Floats(len(w))


def expect_estimate(w, X, y, lam, batch):
    expected = ridge_gradient(w, batch, X, y, lam)
    expect_close(minibatch_gradient(w, X, y, lam, batch), expected, "your estimate")


def expect_every_row_once(batches, n):
    times = np.bincount([row for batch in batches for row in batch], minlength=n)
    summary = "An epoch must use each row exactly once."
    expect(times == 1, summary, your_batches=batches, times_each_row_is_used=times)


def traced(gradient, w, n, batch_size, steps, rng):
    """The learner's last point, and the batches that it gave to the gradient."""
    spy = Spy(gradient)
    end = sgd(spy, w, n, batch_size, steps, rng)
    return end, [np.ravel(batch) for _, batch in spy.calls]


def replay(gradient, w, steps, batches):
    for step, batch in zip(steps, batches, strict=True):
        w = w - step * gradient(w, batch)
    return w


def expect_sgd(gradient, w, n, batch_size, steps, rng):
    """Whichever way the rows were shuffled, the batches then determine the path."""
    end, batches = traced(gradient, w, n, batch_size, steps, rng)
    summary = "Each entry of steps is one update, with one call of gradient."
    expect(len(batches) == len(steps), summary, your_calls=len(batches), updates=len(steps))
    epoch = batch_sizes(n, batch_size)
    sizes = np.resize(epoch, len(steps)).tolist()
    summary = "Your batches do not have the sizes of one epoch after another."
    expect(list(map(len, batches)) == sizes, summary, your_batches=batches, expected_sizes=sizes)
    for start in range(0, len(steps), len(epoch)):
        rows = np.concatenate(batches[start : start + len(epoch)])
        is_valid = len(set(rows)) == len(rows) and set(rows) <= set(range(n))
        expect(is_valid, "An epoch must use each row once.", rows_of_your_epoch=rows)
    expected = replay(gradient, w, steps, batches)
    scale = max(np.abs(point).max() for point in (w, expected, gradient(w, np.arange(n)))) or 1
    expect_close(end, expected, "your point", "with your batches", scale=scale)
    return end, batches


def as_sets(batches):
    return [frozenset(batch.tolist()) for batch in batches]


def probe(updates, key=0):
    """A run over 23 rows in batches of 10, 10 and 3, in which every step size differs."""
    gradient = partial(towards_targets, y=np.arange(23.0))
    return gradient, np.array([30.0]), 23, 10, 1 / np.arange(2, updates + 2), generator("run", key)


@minibatch_gradient.claim("an-unbiased-estimate")
def test_scaled_sum_over_batch(w, X, y, lam, batch):
    """It is n/b times the sum over the b rows of the batch, plus the penalty's gradient."""
    expect_estimate(w, X, y, lam, batch)


@minibatch_gradient.claim("an-unbiased-estimate", inputs=small_estimates, examples=6)
def test_unbiased(w, X, y, lam, batch):
    """Its mean over all batches of one size is the slope of the full objective."""
    batches = combinations(range(len(y)), len(batch))
    mean = np.mean([minibatch_gradient(w, X, y, lam, np.array(rows)) for rows in batches], axis=0)
    slopes = numeric_gradient(lambda point: ridge_value(point, X, y, lam), w)
    expect_close(mean, slopes, "mean of your estimates", "full gradient", 1e-5)


@minibatch_gradient.claim("the-noise-floor")
def test_noise_remains_at_minimum():
    """At scikit-learn's minimum on real data, a full batch gives zero and a small one does not."""
    (X, y), lam = datasets.regression(), 5.0
    w = sklearn_ridge(X, y, lam)
    expect_close(minibatch_gradient(w, X, y, lam, np.arange(len(y))), 0, "your estimate")
    expect_estimate(w, X, y, lam, np.array([41, 3, 17]))


@minibatch_gradient.claim("an-unbiased-estimate", inputs=extreme_estimates, examples=6, edge=True)
def test_one_row_and_no_penalty(w, X, y, lam, batch):
    """It is right for one or two rows, and for lam = 0."""
    expect_estimate(w, X, y, lam, batch)


@minibatch_gradient.claim("cost", edge=True)
def test_memory_does_not_grow_with_n():
    """Nothing is computed for the rows outside the batch."""
    w, X, y, lam, batch = many_rows()
    peak = minibatch_gradient.peak_bytes(w, X, y, lam, batch)
    summary = "The call holds a number for every row."
    expect(peak < y.nbytes / 2, summary, your_peak_bytes=peak, bytes_of_n_numbers=y.nbytes)


@epoch_batches.claim("epochs")
def test_every_row_once(n, batch_size, rng):
    """Each row is in exactly one batch."""
    expect_every_row_once(epoch_batches(n, batch_size, rng), n)


@epoch_batches.claim("epochs")
def test_only_last_batch_is_short(n, batch_size, rng):
    """Every batch is full, except that the last holds whatever is left."""
    sizes = [len(batch) for batch in epoch_batches(n, batch_size, rng)]
    expect_equal(sizes, batch_sizes(n, batch_size), "your sizes")


@epoch_batches.claim("epochs")
def test_rows_are_shuffled():
    """Over many generators, any two rows can share a batch, and any row can be in any batch."""
    n, draws = 5, 120
    found = [as_sets(epoch_batches(n, 2, generator("shuffle", number))) for number in range(draws)]
    # Each of the 25 events has probability 1/5 or more, so a false alarm has 25 * 0.8^120 < 1e-10.
    for pair in combinations(range(n), 2):
        summary = f"Rows {pair[0]} and {pair[1]} never shared a batch in {draws} calls like this."
        expect(any(set(pair) in batches for batches in found), summary)
    for row, place in np.ndindex(n, 3):
        summary = f"Row {row} was never in batch {place} in {draws} calls like this."
        expect(any(row in batches[place] for batches in found), summary)


@epoch_batches.claim("epochs", inputs=extreme_epochs, edge=True)
def test_extreme_batch_sizes(n, batch_size, rng):
    """For batch sizes from 1 to more than n, the sizes are scikit-learn's and none is 0."""
    batches = epoch_batches(n, batch_size, rng)
    expect_every_row_once(batches, n)
    sizes = [len(batch) for batch in batches]
    expect_equal(sizes, sklearn_batch_sizes(n, batch_size), "your sizes", "scikit-learn's")


def expect_schedule(step, power, updates):
    expected = step * np.exp(-power * np.log1p(np.arange(updates)))
    expect_close(step_sizes(step, power, updates), expected, "your steps", scale=expected)


@step_sizes.claim("step-schedules")
def test_steps_decay_as_a_power(step, power, updates):
    """Update t has the step size step / t^power, counting from t = 1."""
    expect_schedule(step, power, updates)


@step_sizes.claim("in-scikit-learn")
def test_schedule_is_sklearns():
    """One pass over real data with these steps gives the weights of scikit-learn's SGDRegressor."""
    X, y = datasets.regression()
    w = np.zeros(X.shape[1])
    for step, row, target in zip(step_sizes(0.05, 0.6, len(y)), X, y, strict=True):
        w -= step * (row @ w - target) * row
    expect_close(w, sklearn_one_pass(X, y, 0.05, 0.6), "weights with your steps", "scikit-learn's")


@step_sizes.claim("step-schedules", edge=True)
def test_extreme_schedules():
    """Power 0 gives a constant step, and a schedule may be empty, or long with tiny steps."""
    for step, power, updates in [(3.0, 0.0, 4), (3.0, 0.5, 1), (3.0, 0.5, 0), (1e-12, 1.0, 2000)]:
        expect_schedule(step, power, updates)


@sgd.claim("epochs")
def test_one_update_for_each_step(gradient, w, n, batch_size, steps, rng):
    """Each step size is used once, on the next batch of an epoch that holds every row once."""
    expect_sgd(gradient, w, n, batch_size, steps, rng)


@sgd.claim("epochs")
def test_every_epoch_is_shuffled_afresh():
    """Each epoch has new batches, and so does each generator."""
    runs = [as_sets(expect_sgd(*probe(12, key))[1]) for key in range(2)]
    found = [frozenset(run[start : start + 3]) for run in runs for start in range(0, 12, 3)]
    # There are 1.6e8 ways to split the rows. Two repeats among 8 have probability under 1e-13.
    summary = "Of the 8 epochs in these calls, several have the very same batches."
    expect(len(set(found)) >= 7, summary, different_epochs=len(set(found)))


@sgd.claim("the-noise-floor")
def test_constant_step_keeps_its_noise():
    """A constant step stays away from the minimum, where steps of 1/t land on it."""
    run = partial(towards_targets, y=np.array([-1.0, 1.0])), np.zeros(1), 2, 1
    # An epoch maps w to (w + 1) / 4 or (w - 1) / 4, so its size stays between 1/6 and 1/3.
    end = sgd(*run, np.full(20, 0.5), generator("floor"))
    summary = (
        "In every order of the rows, these steps end between 1/6 and 1/3 from the minimum at 0."
    )
    expect(0.166 < abs(end[0]) < 0.334, summary, your_point=end)
    end = sgd(*run, 1 / np.arange(1, 21), generator("floor"))
    expect_close(end, 0, "your point", "the minimum")


@sgd.claim("step-schedules")
def test_approaches_sklearns_minimum():
    """On real data, shrinking steps come within 1% of f(0) of scikit-learn's ridge minimum."""
    (X, y), lam = datasets.regression(), 100.0
    steps = 1 / (np.linalg.norm(X, 2) ** 2 + lam * np.arange(1, 91))
    run = partial(ridge_gradient, X=X, y=y, lam=lam), np.zeros(X.shape[1]), len(y), 20, steps
    end, _ = expect_sgd(*run, generator("diabetes"))
    # The gap is typically 2e-6 of f(0), and the worst of 20,000 shuffles is below 1e-5.
    expect_minimum(partial(ridge_value, X=X, y=y, lam=lam), end, sklearn_ridge(X, y, lam), 1e-2)


@sgd.claim("epochs", edge=True)
def test_extreme_runs():
    """It copes with no steps, with a batch size of n or more, and with tiny gradients."""
    for unit, batch_size, updates in [(1, 2, 0), (1, 3, 3), (1, 4, 3), (1e-12, 2, 5), (1e9, 2, 3)]:
        gradient = partial(towards_targets, y=unit * np.array([1.0, 2.0, 6.0]))
        expect_sgd(gradient, unit * np.ones(1), 3, batch_size, np.full(updates, 0.5), generator(0))
