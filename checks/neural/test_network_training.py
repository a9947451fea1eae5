from itertools import pairwise

import numpy as np

from checks.shared import datasets
from checks.shared.factors import best_restart
from mlkata.kit import (
    Floats,
    ListOf,
    Parts,
    Spy,
    close,
    expect,
    expect_close,
    expect_equal,
    generator,
    learner,
    oracle,
)


def relu_gradient(layers, X_batch, y_batch, masks):
    inputs = [np.array(X_batch)]
    for (W, b), mask in zip(layers[:-1], masks, strict=True):
        inputs.append(np.maximum(inputs[-1] @ np.transpose(W) + b, 0) * mask)
    scores = inputs[-1] @ np.transpose(layers[-1][0]) + layers[-1][1]
    G = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
    G, found = (G - np.eye(G.shape[1])[y_batch]) / len(G), []
    for (W, _), Z, mask in zip(layers[::-1], inputs[::-1], [*masks[::-1], 1], strict=True):
        found.insert(0, (G.T @ Z, G.sum(axis=0)))
        G = G @ W * (Z > 0) * mask
    return found


def bowl_gradient(layers, X_batch, y_batch, masks):
    # A stand-in for a network's gradient, simple enough to follow by hand.
    return [(np.add(W, len(y_batch)) / 2, np.add(b, 1)) for W, b in layers]


def architectures(draw):
    return {"sizes": [draw.size(2, 5) for _ in range(draw.size(2, 4))], "rng": draw.generator()}


def wide_architectures(draw):
    return {"sizes": draw.choice([300, 90, 300], [90, 300, 100]), "rng": draw.generator()}


def steps(draw):
    shape = [draw.size(1, 3) for _ in range(draw.size(1, 2))]
    arrays = {name: draw.array(*shape) for name in "wvg"}
    rates = {"step": draw.positive(0.05, 0.5), "decay": draw.positive(0.05, 0.5)}
    return {**arrays, **rates, "momentum": draw.choice(0.5, 0.9, 0.2, 0.0)}


def masks(draw):
    shape, rate = (draw.size(1, 4), draw.size(2, 6)), draw.choice(0.2, 0.75, 0.5, 0.1, 0.9)
    return {"shape": shape, "rate": rate, "rng": draw.generator()}


def large_masks(draw):
    rate = draw.choice(0.2, 0.75, 0.35)
    return {"shape": (200, 150), "rate": rate, "rng": draw.generator()}


def runs(draw, depths=(1, 2), spare_rows=None):
    """The first column numbers the rows. The last batch is short, unless told otherwise."""
    batch_size = draw.size(3, 4)
    # Short by two rows or more, since evened-out batches also differ by one.
    spare = draw.size(1, batch_size - 2) if spare_rows is None else draw.choice(*spare_rows)
    n, k = batch_size * draw.size(1, 2) + spare, draw.size(2, 3)
    X = np.column_stack([np.arange(n), draw.grid(n)])
    return {
        "gradient": bowl_gradient,
        "X": X,
        "y": draw.labels(n, k, every_class=False),
        "sizes": [2, *(draw.size(1, 4) for _ in range(draw.choice(*depths))), k],
        "epochs": draw.size(2, 3),
        "batch_size": batch_size,
        "step": draw.choice(0.5, 0.1),
        "momentum": draw.choice(0.5, 0.9),
        "decay": draw.choice(0.2, 0.05),
        "rate": draw.choice(0.2, 0.75),
        "rng": draw.generator(),
    }


def ordinary_runs(draw):
    run = runs(draw)
    return {**run, "run": run}


def unusual_runs(draw):
    run = runs(draw, depths=(0, 3), spare_rows=(0,))
    run |= {"batch_size": draw.choice(run["batch_size"], 1, 50), "rate": draw.choice(0.2, 0.0)}
    return {**run, "run": run}


def long_run():
    """Enough rows and units for shuffles, masks and first weights to be told from chance."""
    X, y = np.column_stack([np.arange(40.0), np.ones(40)]), np.arange(40) % 3
    arguments = bowl_gradient, X, y, [2, 150, 150, 3], 2, 20, 0.1, 0.5, 0.1, 0.2, generator("long")
    return dict(zip(train_network.parameters, arguments, strict=True))


def layers_of(sizes):
    return ListOf([Parts(W=Floats(b, a), b=Floats(b)) for a, b in pairwise(sizes)])


def scores_of(layers, X):
    for W, b in layers[:-1]:
        X = np.maximum(X @ W.T + b, 0)
    return X @ layers[-1][0].T + layers[-1][1]


def observed(run):
    """The learner's result, and the arguments of each of its calls of gradient."""
    spy = Spy(run["gradient"])
    return train_network(**{**run, "gradient": spy}), spy.calls


def rows_of(calls):
    return [np.array(X_batch)[:, 0].astype(int).tolist() for _, X_batch, _, _ in calls]


def first_batches():
    return [sorted(rows) for rows in rows_of(observed(long_run())[1])[::2]]


def replayed(run, calls, bias_decay=0, reset_every=None):
    """The layers after each call. The velocity is written out as a fading sum of past pulls."""
    layers, history, found = [tuple(map(np.array, pair)) for pair in calls[0][0]], [], []
    for time, (_, *batch) in enumerate(calls):
        if reset_every and time % reset_every == 0:
            history = []
        pairs = zip(layers, run["gradient"](layers, *batch), strict=True)
        history.insert(0, [(g + run["decay"] * W, h + bias_decay * b) for (W, b), (g, h) in pairs])
        for age, pulls in enumerate(history):
            size, pairs = run["step"] * run["momentum"] ** age, zip(layers, pulls, strict=True)
            layers = [(W - size * g, b - size * h) for (W, b), (g, h) in pairs]
        found.append(layers)
    return found


@oracle
def sklearn_ridge(X, y, lam):
    from sklearn.linear_model import ridge_regression

    return ridge_regression(X, y, lam, solver="cholesky")


@learner(inputs=architectures, examples=15)
def initialize(sizes, rng):
    return layers_of(sizes)


@learner(inputs=steps)
def momentum_step(w, v, g, step, momentum, decay):
    return Parts(w=Floats(*w.shape), v=Floats(*w.shape))


@learner(inputs=masks, examples=20)
def dropout_mask(shape, rate, rng):
    return Floats(*shape)


@learner(inputs=ordinary_runs, examples=6)
def train_network(gradient, X, y, sizes, epochs, batch_size, step, momentum, decay, rate, rng):
    return layers_of(sizes)


def expect_he_scale(W):
    # For 22,500 or more normal or uniform draws, each bound fails with probability under 1e-13.
    wanted, mean = 2 / W.shape[1], W.mean()
    summary = f"This is the W of shape {W.shape}."
    expect(abs(mean) < 0.06 * wanted**0.5, summary, mean_of_your_weights=mean, expected=0)
    expect(close(W.var(), wanted, 0.08, wanted), summary, your_variance=W.var(), expected=wanted)


def expect_mask_values(mask, rate):
    is_allowed = (mask == 0) | np.isclose(mask, 1 / (1 - rate))
    summary = "Each entry of a mask is either 0 or 1 / (1 - rate)."
    expect(is_allowed, summary, your_values=np.unique(mask), allowed=[0, 1 / (1 - rate)])


def expect_share(events, wanted, summary):
    # By Hoeffding's inequality, independent events fail this with probability 2 exp(-27) < 1e-11.
    share, slack = np.mean(events), np.sqrt(13.5 / events.size)
    expect(abs(share - wanted) <= slack, summary, your_share=share, expected_about=wanted)


def expect_batches(run):
    calls, n, size = observed(run)[1], len(run["y"]), run["batch_size"]
    rows = rows_of(calls)
    wanted = [min(size, n - start) for start in range(0, n, size)] * run["epochs"]
    expect_equal([len(batch) for batch in rows], wanted, "sizes of your batches")
    for epoch in np.reshape(np.concatenate(rows), (-1, n)):
        expect(np.sort(epoch) == np.arange(n), "An epoch misses some row.", its_rows=epoch)
    for batch, (_, X_batch, y_batch, _) in zip(rows, calls, strict=True):
        expect_equal(X_batch, run["X"][batch], "your X_batch", "those rows of X")
        expect_equal(y_batch, run["y"][batch], "your y_batch", "the labels of its rows")


def expect_masks(run):
    for _, _, y_batch, given in observed(run)[1]:
        wanted = [(len(y_batch), width) for width in run["sizes"][1:-1]]
        expect(given is not None, "masks should be a list, not None.")
        expect_equal([np.shape(mask) for mask in given], wanted, "shapes of your masks")
        for mask in given:
            expect_mask_values(np.array(mask), run["rate"])


def expect_momentum_steps(run):
    result, calls = observed(run)
    path = [*(layers for layers, *_ in calls[1:]), result]
    for time, (yours, wanted) in enumerate(zip(path, replayed(run, calls), strict=True), 1):
        for position, pairs in enumerate(zip(yours, wanted, strict=True)):
            for name, got, want in zip("Wb", *pairs, strict=True):
                summary = f"This is layers[{position}] after step {time}, from your own start."
                expect_close(got, want, f"your {name}", summary=summary)


@initialize.claim("breaking-symmetry")
def test_biases_are_zero(sizes, rng):
    """Every bias starts at zero."""
    biases = [b for _, b in initialize(sizes, rng)]
    expect(np.concatenate(biases) == 0, "A bias is not 0.", your_biases=biases)


@initialize.claim("breaking-symmetry")
def test_symmetry_is_broken(sizes, rng):
    """No two weights start equal, within a layer or between layers."""
    weights = [W for W, _ in initialize(sizes, rng)]
    entries = np.concatenate([W.ravel() for W in weights])
    # Single precision can repeat one value by chance.
    expect(len(set(entries)) >= entries.size - 1, "Weights repeat.", your_weights=weights)


@initialize.claim("the-size-of-the-weights", inputs=wide_architectures, examples=3)
def test_variance_is_two_over_inputs(sizes, rng):
    """In every layer the weights have mean 0 and variance 2 / inputs."""
    for W, _ in initialize(sizes, rng):
        expect_he_scale(W)


@initialize.claim("the-size-of-the-weights")
def test_signal_survives_ten_layers():
    """Images of digits keep their size through ten layers, to within a factor of 10."""
    X = datasets.load("digits", rows=20)[0]
    scores = scores_of(initialize([64] + [150] * 10, generator("deep")), X)
    # The log of the ratio has a deviation of 0.2, so the bounds are over 10 deviations away.
    ratio = np.sqrt(np.mean(scores**2) / np.mean(2 * X**2))
    expect(0.1 < ratio < 10, "The signal fades or blows up.", size_over_expected_size=ratio)


@initialize.claim("breaking-symmetry", examples=3)
def test_each_generator_gives_another_network(sizes, rng):
    """Another generator gives other weights."""
    first, second = (initialize(sizes, each)[0][0] for each in (rng, generator("other")))
    expect(np.any(first != second), "The weights do not depend on rng.", your_first_W=first)


@momentum_step.claim("momentum")
def test_velocity_gathers_gradients(w, v, g, step, momentum, decay):
    """The new velocity is what is left of the old one, plus the gradient and the decay."""
    wanted = np.tensordot([momentum, 1, decay], [v, g, w], 1)
    expect_close(momentum_step(w, v, g, step, momentum, decay)[1], wanted, "your v")


@momentum_step.claim("momentum")
def test_is_heavy_ball(w, v, g, step, momentum, decay):
    """The weights shrink, take a gradient step, and repeat part of their last move."""
    previous = w + step * v
    wanted = (1 - step * decay) * w - step * g + momentum * (w - previous)
    expect_close(momentum_step(w, v, g, step, momentum, decay)[0], wanted, "your w")


@momentum_step.claim("weight-decay")
def test_decay_is_l2_penalty():
    """On real data, steps on the squared error with decay lead to scikit-learn's ridge weights."""
    X, y = datasets.regression()
    w = v = np.zeros(X.shape[1])
    for _ in range(80):
        w, v = momentum_step(w, v, X.T @ (X @ w - y), 0.005, 0.5, 20.0)
    expect_close(w, sklearn_ridge(X, y, 20.0), "after 80 steps", "scikit-learn's weights")


@dropout_mask.claim("dropout")
def test_entries_are_dropped_or_scaled(shape, rate, rng):
    """Each entry is 0 or 1 / (1 - rate)."""
    expect_mask_values(dropout_mask(shape, rate, rng), rate)


@dropout_mask.claim("dropout", inputs=large_masks, examples=3)
def test_keeps_the_mean(shape, rate, rng):
    """A share rate of the entries is 0, so that the mean is 1."""
    dropped = dropout_mask(shape, rate, rng) == 0
    expect_share(dropped, rate, "This is the share of the entries that are 0.")


@dropout_mask.claim("dropout", inputs=large_masks, examples=3)
def test_entries_are_independent(shape, rate, rng):
    """Entries are dropped independently, along the rows and down the columns."""
    dropped = dropout_mask(shape, rate, rng) == 0
    for lines, name in [(dropped, "one above the other"), (dropped.T, "side by side")]:
        summary = f"This is the share of pairs of entries, {name}, that are both 0."
        expect_share(lines[::2] & lines[1::2], rate**2, summary)
        counts = lines.sum(axis=1)
        expect(np.ptp(counts) > 0, "Every row or column has equally many zeros.", zeros=counts)


@dropout_mask.claim("dropout", inputs=large_masks, examples=1)
def test_each_generator_gives_another_mask(shape, rate, rng):
    """Another generator gives another mask."""
    first, second = (dropout_mask(shape, rate, each) for each in (rng, generator("other")))
    expect(np.any(first != second), "The mask does not depend on rng.")


@dropout_mask.claim("dropout")
def test_number_dropped_varies():
    """The number of entries that are dropped is itself random."""

    def zeros(key):
        return np.sum(dropout_mask((200, 150), 0.5, generator(key)) == 0)

    # No count has a probability above 0.005, so six agree with probability under 1e-11.
    first = zeros(0)
    varies = any(zeros(key) != first for key in range(1, 6))
    expect(varies, "Six generators all gave equally many zeros.", zeros=first)


@dropout_mask.claim("dropout", examples=3, edge=True)
def test_rate_zero_drops_nothing(shape, rng):
    """With rate = 0 the mask is all ones."""
    expect_close(dropout_mask(shape, 0.0, rng), 1.0, "your mask")


@train_network.claim("the-training-loop")
def test_every_row_once_an_epoch(run):
    """Each epoch passes every row to gradient once, with its label, in batches."""
    expect_batches(run)


@train_network.claim("the-training-loop")
def test_one_mask_for_each_hidden_layer(run):
    """Each batch comes with a dropout mask for each hidden layer, even when rate is 0."""
    expect_masks(run)
    expect_masks({**run, "rate": 0.0})


@train_network.claim("the-training-loop")
def test_takes_momentum_steps(run):
    """After each batch, every W takes a momentum step with decay, and every b one without."""
    expect_momentum_steps(run)


@train_network.claim("the-training-loop")
def test_shuffles_every_epoch():
    """Each epoch cuts the rows into new batches."""
    firsts = first_batches()
    # Two shuffles of 40 rows give the same first 20 with probability 7e-12.
    is_new = firsts[0] != firsts[1] and list(range(20)) not in firsts
    expect(is_new, "The rows are not shuffled afresh.", first_batch_of_each_epoch=firsts)


@train_network.claim("the-training-loop")
def test_fresh_masks_and_start():
    """It starts from a proper initialisation, and draws new masks at the given rate."""
    calls = observed(long_run())[1]
    expect_he_scale(np.array(calls[0][0][1][0]))
    dropped = np.array([given for *_, given in calls]).reshape(-1, 20 * 150) == 0
    expect_share(dropped, 0.2, "This is the share of the masks' entries that are 0.")
    distinct = len({mask.tobytes() for mask in dropped})
    expect(distinct == len(dropped), "Masks are used again.", masks=len(dropped), distinct=distinct)


@train_network.claim("the-training-loop")
def test_each_generator_gives_another_run():
    """Another generator gives other first weights, other batches and other masks."""

    def draws(key):
        run = {**long_run(), "sizes": [2, 10, 3], "epochs": 1, "rng": generator(key)}
        layers, X_batch, _, given = observed(run)[1][0]
        return {"first weights": layers[0][0], "batches": X_batch, "masks": given}

    # The likeliest coincidence is the same 20 rows of 40, with probability 7e-12.
    first, second = draws("one"), draws("other")
    for name in first:
        expect(not np.array_equal(first[name], second[name]), f"The {name} do not depend on rng.")


@train_network.claim("the-training-loop")
def test_learns_xor():
    """The network learns XOR, which no linear model can."""
    X, y = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([0, 1, 1, 0])

    def labels(rng):
        layers = train_network(relu_gradient, X, y, [2, 16, 2], 40, 4, 0.2, 0.8, 0.0, 0.0, rng)
        return [scores_of(layers, X).argmax(axis=1)]

    (yours,) = best_restart(labels, generator("xor"), lambda found: np.sum(found != y), 0)
    expect_equal(yours, y, "your network's labels")


@train_network.claim("in-scikit-learn")
def test_classifies_digits():
    """Trained on 1,200 images of digits, your network gets at least 90% of 597 others right."""
    X, y = datasets.load("digits", rows=1797, standardise=False)
    X = X / 16
    settings = [64, 48, 10], 8, 50, 0.1, 0.9, 1e-4, 0.1
    layers = train_network(relu_gradient, X[:1200], y[:1200], *settings, generator("digits"))
    # Over random starts the accuracy is 0.97 with a deviation of 0.005.
    accuracy = np.mean(scores_of(layers, X[1200:]).argmax(axis=1) == y[1200:])
    expect(accuracy >= 0.9, "Too many new images are misread.", your_accuracy=accuracy)


@train_network.claim("the-training-loop", inputs=unusual_runs, examples=10, edge=True)
def test_any_depth_and_batch_size(run):
    """It is right with no hidden layer or three, and with batches of one row or of all."""
    expect_batches(run)
    expect_masks(run)
    expect_momentum_steps(run)
