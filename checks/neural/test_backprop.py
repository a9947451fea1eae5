from itertools import pairwise

import numpy as np

from checks.shared import datasets
from checks.shared.factors import expect_above_chord
from checks.shared.logistic_regression import sklearn_logistic
from mlkata.kit import (
    Floats,
    ListOf,
    Number,
    Parts,
    expect,
    expect_close,
    expect_convex,
    expect_gradient,
    learner,
    numeric_gradient,
    oracle,
    unshown,
)

# Written so that they also take complex numbers, for `exact_gradients`.
ACTIVATIONS = {
    "tanh": np.tanh,
    "sigmoid": lambda A: np.exp(A / 2) / (2 * np.cosh(A / 2)),
    "relu": lambda A: A * (A.real > 0),
}


def activations(draw):
    """No entry is at the kink of "relu"."""
    A = draw.array(draw.size(1, 3), draw.size(1, 4))
    return {"A": np.where(np.abs(A) < 1e-3, 0.5, A), "activation": draw.choice(*ACTIVATIONS)}


def extreme_activations(draw):
    A = draw.rng.permutation([0.0, -1000, 1000, -40, 40, 1e-9]).reshape(2, 3)
    return {"A": A, "activation": draw.choice(*ACTIVATIONS)}


def networks(draw, depths=(1, 2, 2, 3, 3, 4), names=tuple(ACTIVATIONS)):
    hidden = [draw.size(1, 3) for _ in range(draw.choice(*depths) - 1)]
    n, sizes = draw.size(1, 4), [draw.size(1, 3), *hidden, draw.size(2, 4)]
    layers = [(draw.array(b, a) / 2, draw.array(b) / 2 + 0.25) for a, b in pairwise(sizes)]
    X, activation = draw.array(n, sizes[0]), draw.choice(*names)
    *inner, scores = pre_activations(layers, X, activation)
    # Slopes are compared away from the kink, and an error must reach the first layer.
    is_usable = all(np.abs(A).min() > 1e-3 and (A > 0).any() for A in inner)
    draw.assume(is_usable and np.abs(scores).max() < 6)
    y, lam = draw.labels(n, sizes[-1], every_class=False), draw.positive(0.1, 5)
    return {"layers": layers, "X": X, "y": y, "lam": lam, "activation": activation}


def deep_networks(draw):
    return networks(draw, depths=(3, 4, 6))


def single_layers(draw):
    network = networks(draw, depths=(1,))
    return {**network, "other": draw.array(flat(network["layers"]).size)}


def confident_networks(draw):
    network = networks(draw, depths=(1, 2))
    k = len(network["layers"][-1][1])
    return {**network, "offsets": draw.rng.permutation(np.linspace(-990, 990, k))}


def rows_far_apart():
    layers = [(np.array([[990.0], [989.0]]), np.zeros(2))]
    return layers, np.array([[1.0], [-1.0]]), np.array([0, 0]), 0.0, "tanh"


def linear_layers(draw):
    n, inputs, outputs = draw.size(1, 4), draw.size(1, 4), draw.size(1, 4)
    W, Z = draw.array(outputs, inputs), draw.array(n, inputs)
    return {"W": W, "Z": Z, "G": draw.array(n, outputs)}


def flat(layers):
    return np.concatenate([part.ravel() for layer in layers for part in layer])


def shaped_like(layers, vector):
    pieces = iter(np.split(vector, np.cumsum([part.size for layer in layers for part in layer])))
    return [tuple(next(pieces).reshape(part.shape) for part in layer) for layer in layers]


def pre_activations(layers, X, activation):
    found, Z = [], X
    for W, b in layers:
        if found:
            Z = ACTIVATIONS[activation](found[-1])
        found.append(np.einsum("uv,iv->iu", W, Z) + b)
    return found


def definition(layers, X, y, lam, activation):
    scores = pre_activations(layers, X, activation)[-1]
    scores = scores - scores.real.max(axis=1, keepdims=True)
    losses = np.log(np.exp(scores).sum(axis=1)) - scores[np.arange(len(y)), y]
    return losses.sum() + lam / 2 * sum((W**2).sum() for W, _ in layers)


def exact_gradients(layers, *data):
    """By the complex step: f(w + it) = f(w) + it f'(w) + O(t^2), with no subtraction to round."""
    w = flat(layers)
    steps = 1e-30j * np.eye(w.size)
    slopes = [definition(shaped_like(layers, w + step), *data).imag / 1e-30 for step in steps]
    return shaped_like(layers, np.array(slopes))


def digits_network():
    X, y = datasets.load("digits", rows=30, standardise=False)
    rng = np.random.default_rng(0)
    shapes = pairwise([64, 12, 8, 10])
    return [(rng.normal(0, 0.3, (b, a)), rng.normal(0, 0.3, b)) for a, b in shapes], X / 16, y


@oracle
def sklearn_step(layers, X, y, lam, activation):
    """The probabilities, loss and gradients, read from one plain step of MLPClassifier."""
    from sklearn.neural_network import MLPClassifier

    model = MLPClassifier(
        [len(b) for _, b in layers[:-1]],
        activation="logistic" if activation == "sigmoid" else activation,
        solver="sgd",
        alpha=lam,
        momentum=0,
        learning_rate_init=len(y),  # Its loss is a mean, so this steps by the gradient of the sum.
        batch_size=len(y),
        shuffle=False,
        random_state=0,
    ).partial_fit(X, y, classes=np.arange(len(layers[-1][1])))
    for (W, b), coefs, intercepts in zip(layers, model.coefs_, model.intercepts_, strict=True):
        coefs[:], intercepts[:] = W.T, b
    probabilities = model.predict_proba(X)
    model.partial_fit(X, y)
    after = zip(layers, model.coefs_, model.intercepts_, strict=True)
    return probabilities, len(y) * model.loss_, [(W - V.T, b - c) for (W, b), V, c in after]


def sklearn_softmax(X, y, lam):
    model = sklearn_logistic(X, y, lam, intercept=True)
    return model.coef_, model.intercept_


@learner(inputs=activations)
def activate(A, activation):
    return Parts(values=Floats(*A.shape), slopes=Floats(*A.shape))


@learner(inputs=networks, examples=24)
def forward(layers, X, activation):
    return ListOf([Floats(len(X), len(b)) for _, b in layers])


@learner(inputs=linear_layers, examples=20)
def linear_backward(W, Z, G):
    return Parts(
        gradient_for_W=Floats(*W.shape),
        gradient_for_b=Floats(len(W)),
        gradient_for_Z=Floats(*Z.shape),
    )


@learner(inputs=networks, examples=24)
def network_objective(layers, X, y, lam, activation):
    pairs = [
        Parts(gradient_for_W=Floats(*W.shape), gradient_for_b=Floats(len(b))) for W, b in layers
    ]
    return Parts(value=Number(), gradients=ListOf(pairs))


def expect_layers(yours, wanted, versus, tolerance=1e-6):
    """The last layer goes first, since an error there spreads to all before it."""
    scale = np.abs(flat(wanted)).max(initial=1)
    for position in reversed(range(len(yours))):
        for name, got, want in zip("Wb", yours[position], wanted[position], strict=True):
            summary = f"This is for {name} in layers[{position}]."
            expect_close(got, want, "your gradient", versus, tolerance, scale, summary)


def expect_exact(*arguments):
    value, gradients = network_objective(*arguments)
    expect_close(value, definition(*arguments), "your value")
    expect_layers(gradients, exact_gradients(*arguments), "exact gradient")


@activate.claim("activations")
def test_values_match_definition(A, activation):
    """The values are tanh, the sigmoid or the positive part of each entry."""
    expect_close(activate(A, activation)[0], ACTIVATIONS[activation](A), "your values")


@activate.claim("activations")
def test_slopes_are_derivatives(A, activation):
    """Each slope is the derivative of the value at that entry."""
    slopes = activate(A, activation)[1]
    with unshown():
        above, below = (activate(A + step, activation)[0] for step in (1e-5, -1e-5))
    expect_close(slopes, (above - below) / 2e-5, "your slopes", "slopes of your values")


@activate.claim("activations", inputs=extreme_activations, examples=20, edge=True)
def test_zero_and_huge_entries(A, activation):
    """It is right at 0, beside 0 and far from it."""
    values, slopes = activate(A, activation)
    expect_close(values, ACTIVATIONS[activation](A), "your values", scale=1)
    wanted = ACTIVATIONS[activation](A + 1e-30j).imag / 1e-30
    if activation == "relu":
        wanted[A == 0] = slopes[A == 0].clip(0, 1)
    expect_close(slopes, wanted, "your slopes")


@forward.claim("the-forward-pass")
def test_layers_feed_one_another(layers, X, activation):
    """Each entry is that layer's Z W^T + b, where Z is X or h of the entry before."""
    pairs = zip(forward(layers, X, activation), pre_activations(layers, X, activation), strict=True)
    for position, (got, want) in enumerate(pairs):
        expect_close(got, want, f"your result[{position}]")


@forward.claim("not-convex", inputs=deep_networks, examples=8)
def test_hidden_units_can_be_reordered(layers, X, activation):
    """Reversing the order of the first hidden layer's units leaves the scores as they were."""
    (W, b), (V, c), *rest = layers
    mirrored = [(W[::-1].copy(), b[::-1].copy()), (V[:, ::-1].copy(), c), *rest]
    scores = pre_activations(layers, X, activation)[-1]
    expect_close(forward(mirrored, X, activation)[-1], scores, "your scores", "before reversing")


@forward.claim("in-scikit-learn")
def test_scores_match_sklearn():
    """On images of digits, the softmax of the scores is scikit-learn's predict_proba."""
    layers, X, y = digits_network()
    odds = np.exp(forward(layers, X, "relu")[-1])
    theirs = sklearn_step(layers, X, y, 0.5, "relu")[0]
    expect_close(odds / odds.sum(axis=1, keepdims=True), theirs, "softmax of your scores")


@linear_backward.claim("back-through-a-layer")
def test_gradients_of_a_linear_loss(W, Z, G):
    """They are the derivatives of sum(G * A), a loss whose gradient for A is G."""
    b = np.zeros(len(W))
    for_W, for_b, for_Z = linear_backward(W, Z, G)
    for name, got, point, loss in [
        ("W", for_W, W, lambda W: np.vdot(G, Z @ W.T)),
        ("b", for_b, b, lambda b: np.vdot(G, Z @ W.T + b)),
        ("Z", for_Z, Z, lambda Z: np.vdot(G, Z @ W.T)),
    ]:
        expect_close(got, numeric_gradient(loss, point), f"your gradient for {name}")


@linear_backward.claim("back-through-a-layer", examples=8)
def test_examples_add_up(W, Z, G):
    """With every example given twice, the gradients for W and b double."""
    once, twice = linear_backward(W, Z, G), linear_backward(W, np.vstack([Z, Z]), np.vstack([G, G]))
    for position, name in enumerate("Wb"):
        expect_close(twice[position], 2 * once[position], f"yours for {name}", "twice the first")


@network_objective.claim("objective")
def test_value_matches_definition(layers, X, y, lam, activation):
    """The value is the softmax loss of the scores, plus the penalty on every W."""
    arguments = layers, X, y, lam, activation
    expect_close(network_objective(*arguments)[0], definition(*arguments), "your value")


@network_objective.claim("the-backward-pass")
def test_gradients_are_exact(layers, X, y, lam, activation):
    """Every layer's gradients are right, for each activation."""
    expect_exact(layers, X, y, lam, activation)


@network_objective.claim("the-backward-pass", examples=2)
def test_gradients_are_derivatives(layers, X, y, lam, activation):
    """The gradients are the derivatives of the value, by finite differences."""

    def objective(w):
        value, gradients = network_objective(shaped_like(layers, w), X, y, lam, activation)
        return value, flat(gradients)

    expect_gradient(objective, flat(layers), "gradients, end to end")


@network_objective.claim("the-backward-pass", inputs=deep_networks, examples=4)
def test_any_depth(layers, X, y, lam, activation):
    """It is right with several hidden layers."""
    expect_exact(layers, X, y, lam, activation)


@network_objective.claim("no-hidden-layer", inputs=single_layers, examples=5)
def test_convex_without_hidden_layer(layers, X, y, lam, activation, other):
    """With no hidden layer the objective is convex."""

    def value(w):
        return network_objective(shaped_like(layers, w), X, y, lam, activation)[0]

    expect_convex(value, flat(layers), other)


@network_objective.claim("not-convex")
def test_not_convex_with_hidden_layer():
    """Half-way between a good tanh network and its mirror image, the value is higher."""
    X, y = np.array([[-1.0], [1.0]]), np.array([0, 1])

    def value(t):
        layers = [(np.array([[2.0 * t]]), np.zeros(1)), (t * np.array([[-2.0], [2]]), np.zeros(2))]
        return network_objective(layers, X, y, 0.0, "tanh")[0]

    expect_above_chord(value(1), value(-1), value(0))


@network_objective.claim("no-hidden-layer")
def test_no_hidden_layer_is_softmax_regression():
    """With no hidden layer, the gradients vanish at scikit-learn's softmax regression."""
    X, y = datasets.load("iris", rows=20)
    gradients = network_objective([sklearn_softmax(X, y, 2.0)], X, y, 2.0, "relu")[1]
    expect(np.abs(flat(gradients)) < 1e-6, "This is the minimum.", your_gradients=gradients)


@network_objective.claim("in-scikit-learn")
def test_matches_sklearn_on_digits():
    """On images of digits, the gradients are scikit-learn's to twelve digits."""
    layers, X, y = digits_network()
    for activation in ACTIVATIONS:
        value, gradients = network_objective(layers, X, y, 0.5, activation)
        _, their_value, theirs = sklearn_step(layers, X, y, 0.5, activation)
        expect_close(value, their_value, "your value", "scikit-learn's")
        expect_layers(gradients, theirs, "scikit-learn's", tolerance=1e-12)


@network_objective.claim("objective", inputs=confident_networks, examples=3, edge=True)
def test_huge_scores(layers, X, y, activation, offsets):
    """It is right for scores of 1,000 in size, and for lam = 0."""
    *first, (W, b) = layers
    for sign in (1, -1):  # With one sign or the other, each true class is far behind.
        expect_exact([*first, (W, b + sign * offsets)], X, y, 0.0, activation)


@network_objective.claim("objective", edge=True)
def test_rows_far_apart():
    """It is right when one example's scores are all huge and another's are all hugely negative."""
    expect_exact(*rows_far_apart())
