import numpy as np

from .test_backprop import (
    ACTIVATIONS,
    activate,
    definition,
    forward,
    linear_backward,
    network_objective,
    pre_activations,
    rows_far_apart,
)


def slope(A, activation):
    return ACTIVATIONS[activation](A + 1e-30j).imag / 1e-30


def slope_at_value(A, activation):
    return slope(ACTIVATIONS[activation](A), activation)


def formula_on_input(A, activation):
    return {"tanh": 1 - A**2, "sigmoid": A * (1 - A), "relu": 1.0 * (A > 0)}[activation]


@activate.mistake("activations")
def activated_twice(A, activation):
    """You take the slope at h(A), which applies h twice. Take it at A."""
    return ACTIVATIONS[activation](A), slope_at_value(A, activation)


@activate.mistake("activations")
def slope_formula_given_input(A, activation):
    """You put A into 1 - h^2 and h * (1 - h). Those formulas take the values h(A)."""
    return ACTIVATIONS[activation](A), formula_on_input(A, activation)


def with_relu_slopes(slopes, A, activation):
    return ACTIVATIONS[activation](A), slopes if activation == "relu" else slope(A, activation)


@activate.mistake("activations")
def relu_slope_is_value(A, activation):
    """The slope of "relu" repeats its value. It is 1 where A is positive and 0 elsewhere."""
    return with_relu_slopes(np.maximum(A, 0), A, activation)


@activate.mistake("activations")
def relu_slopes_where_it_is_flat(A, activation):
    """The slope of "relu" is not 0 where A is negative. Use A > 0: np.sign(A) is -1 there, and
    h(A) >= 0 holds everywhere.
    """
    return with_relu_slopes(np.sign(A), A, activation)


relu_slopes_where_it_is_flat.also(lambda A, name: with_relu_slopes(np.ones_like(A), A, name))


def relu_has_a_ceiling():
    small, large = activate(np.array([[2.0, 1000]]), "relu")[0][0]
    return small == 2 and 2 < large < 1000


@activate.mistake("activations", symptom=relu_has_a_ceiling)
def relu_clipped(A, activation):
    """You clip A for every activation, but "relu" has no ceiling. Clip only for the sigmoid."""
    return ACTIVATIONS[activation](A.clip(-500, 500)), slope(A, activation)


@activate.mistake("activations")
def sigmoid_mirrored(A, activation):
    """Your sigmoid falls where it should rise. The exponent is -A."""
    return ACTIVATIONS[activation](-A if activation == "sigmoid" else A), slope(A, activation)


@forward.mistake("the-forward-pass")
def activation_on_scores(layers, X, activation):
    """You apply h to the last layer too. The scores are its pre-activations."""
    *hidden, scores = pre_activations(layers, X, activation)
    return [*hidden, ACTIVATIONS[activation](scores)]


@forward.mistake("the-forward-pass")
def activations_returned(layers, X, activation):
    """Your list holds h(A). Pass h(A) to the next layer, but keep A itself."""
    return [ACTIVATIONS[activation](A) for A in pre_activations(layers, X, activation)]


@activations_returned.also
def activations_and_scores(layers, X, activation):
    *hidden, scores = pre_activations(layers, X, activation)
    return [*map(ACTIVATIONS[activation], hidden), scores]


@forward.mistake("the-forward-pass")
def activation_skipped(layers, X, activation):
    """You pass A straight to the next layer, which makes the network linear. Pass h(A)."""
    found = [X]
    for W, b in layers:
        found.append(found[-1] @ W.T + b)
    return found[1:]


@forward.mistake("the-forward-pass")
def input_activated(layers, X, activation):
    """You apply h to X. The first layer takes X as it is."""
    return pre_activations(layers, ACTIVATIONS[activation](X), activation)


@forward.mistake("the-forward-pass")
def biases_left_out(layers, X, activation):
    """The biases are not added."""
    return pre_activations([(W, 0 * b) for W, b in layers], X, activation)


@forward.mistake("the-forward-pass")
def input_in_the_list(layers, X, activation):
    """Your list starts with X. It should have exactly one entry for each layer."""
    return [X, *pre_activations(layers, X, activation)]


def by_examples(W, Z, G):
    return np.einsum("iu,iv->uv", G, Z), np.einsum("iu->u", G), np.einsum("iu,uv->iv", G, W)


@linear_backward.mistake("back-through-a-layer")
def averaged_over_examples(W, Z, G):
    """You average over the examples. They all share W and b, so their gradients add up."""
    for_W, for_b, for_Z = by_examples(W, Z, G)
    return for_W / len(G), for_b / len(G), for_Z


averaged_over_examples.also(lambda W, Z, G: (G.T @ Z, G.mean(axis=0), G @ W))


@linear_backward.mistake("back-through-a-layer")
def bias_summed_along_wrong_axis(W, Z, G):
    """The gradient for b needs one number for each output. Sum G over its rows, with axis=0."""
    return by_examples(W, Z, G)[0], G.sum(axis=1), G @ W


bias_summed_along_wrong_axis.also(lambda W, Z, G: (G.T @ Z, G.sum(), G @ W))
bias_summed_along_wrong_axis.also(lambda W, Z, G: (G.T @ Z, G, G @ W))


@linear_backward.mistake("back-through-a-layer")
def weight_gradient_transposed(W, Z, G):
    """The gradient for W is transposed. Like W, it has one row for each output."""
    return Z.T @ G, *by_examples(W, Z, G)[1:]


def gradients(layers, X, y, lam, activation, slope=slope, rate=0, h=None):
    """With any rules for the slopes and the layers' inputs, and a step of `rate` on each W."""
    *hidden, scores = pre_activations(layers, X, activation)
    inputs = [X, *map(h or ACTIVATIONS[activation], hidden)]
    G = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
    G, found = G - np.eye(G.shape[1])[y], []
    for position, (W, _) in reversed(list(enumerate(layers))):
        for_W, for_b, _ = by_examples(W, inputs[position], G)
        found.insert(0, (for_W + lam * W, for_b))
        if position:
            jacobians = (W - rate * found[0][0]) * slope(hidden[position - 1], activation)[:, None]
            G = np.einsum("iu,iuv->iv", G, jacobians)
    return found


def with_slopes(rule):
    return lambda *arguments: (definition(*arguments), gradients(*arguments, slope=rule))


@network_objective.mistake("back-through-an-activation")
def activation_slope_omitted(*arguments):
    """The error passes back through h unchanged. Multiply it by h'(A), entry by entry."""
    return with_slopes(lambda A, activation: np.ones_like(A))(*arguments)


@network_objective.mistake("back-through-an-activation")
def slope_taken_at_activation(*arguments):
    """You take the slope at h(A), the next layer's input. Take it at the pre-activations A."""
    return with_slopes(slope_at_value)(*arguments)


@network_objective.mistake("back-through-an-activation")
def one_slope_for_every_activation(*arguments):
    """The backward pass uses one activation's slope, whichever is asked for."""
    return with_slopes(lambda A, activation: slope(A, "sigmoid"))(*arguments)


one_slope_for_every_activation.also(with_slopes(lambda A, activation: slope(A, "tanh")))
one_slope_for_every_activation.also(with_slopes(lambda A, activation: slope(A, "relu")))
one_slope_for_every_activation.also(
    with_slopes(lambda A, activation: formula_on_input(ACTIVATIONS[activation](A), "sigmoid"))
)


@network_objective.mistake("back-through-a-layer")
def input_not_activated(*arguments):
    """The gradient for W uses A of the layer before. That layer passes on h(A): use that."""
    return definition(*arguments), gradients(*arguments, h=lambda A: A)


def passes_back_through_updated_weights():
    """The first layer's error is what some step along the last layer's gradient would cause."""
    rng = np.random.default_rng(0)
    layers = [(rng.normal(size=(3, size)), rng.normal(size=3)) for size in (2, 3)]
    arguments = layers, rng.normal(size=(4, 2)), np.array([0, 1, 2, 1]), 0.0, "tanh"
    right, stepped = (gradients(*arguments, rate=rate)[0][0] for rate in (0, 1))
    rates = (network_objective(*arguments)[1][0][0] - right) / (stepped - right)
    return rates.min() > 1e-6 and np.allclose(rates, rates.mean(), rtol=1e-4, atol=0)


@network_objective.mistake("the-backward-pass", symptom=passes_back_through_updated_weights)
def weights_updated_on_the_way(*arguments):
    """You change W before passing the error back through it. Only compute the gradients here,
    all at the given weights.
    """
    return definition(*arguments), gradients(*arguments, rate=0.1)


@network_objective.mistake("objective")
def loss_averaged(layers, X, y, lam, activation):
    """You take a mean over the examples. Here the value and its gradients are both sums."""
    value = definition(layers, X, y, len(y) * lam, activation) / len(y)
    return value, gradients(layers, X, y, lam, activation)


@loss_averaged.also
def both_averaged(layers, X, y, lam, activation):
    arguments, n = (layers, X, y, len(y) * lam, activation), len(y)
    return definition(*arguments) / n, [(W / n, b / n) for W, b in gradients(*arguments)]


loss_averaged.also(lambda *arguments: (definition(*arguments), both_averaged(*arguments)[1]))


@network_objective.mistake("objective")
def biases_penalised(layers, X, y, lam, activation):
    """You penalise the biases. Only the weights W are penalised."""
    arguments = layers, X, y, lam, activation
    pairs = zip(gradients(*arguments), layers, strict=True)
    value = definition(*arguments) + lam / 2 * sum(b @ b for _, b in layers)
    return value, [(for_W, for_b + lam * b) for (for_W, for_b), (_, b) in pairs]


@network_objective.mistake("the-backward-pass")
def penalty_gradient_missing(layers, X, y, lam, activation):
    """The gradients leave out the penalty. Add lam * W in every layer."""
    return definition(layers, X, y, lam, activation), gradients(layers, X, y, 0, activation)


@network_objective.mistake("objective")
def penalty_off_by_two(layers, X, y, lam, activation):
    """The penalty is off by a factor of 2. It adds lam/2 times the squares to the value, and
    lam * W to the gradients.
    """
    return definition(layers, X, y, 2 * lam, activation), gradients(layers, X, y, lam, activation)


penalty_off_by_two.also(lambda *at: (definition(*at), gradients(*at[:3], 2 * at[3], at[4])))
penalty_off_by_two.also(
    lambda *at: tuple(part(*at[:3], 2 * at[3], at[4]) for part in (definition, gradients))
)


@network_objective.mistake("the-backward-pass")
def layers_in_reverse_order(*arguments):
    """Your gradients start with the last layer. Reverse the list before you return it."""
    return definition(*arguments), gradients(*arguments)[::-1]


def fails_only_on_huge_scores():
    def value(score):
        layers, X = [(np.zeros((2, 1)), np.array([score, 0]))], np.ones((1, 1))
        return network_objective.unchecked(layers, X, np.array([1]), 0.0, "tanh")[0]

    return np.isclose(value(2.0), np.logaddexp(2, 0)) and not np.isclose(value(900.0), 900)


@network_objective.mistake("objective", symptom=fails_only_on_huge_scores)
def log_of_rounded_probability(layers, X, y, lam, activation):
    """The value breaks down for large scores. Subtract each row's largest score, and compute the
    loss from the shifted scores, not from a probability that may have rounded to 0.
    """
    scores = pre_activations(layers, X, activation)[-1]
    losses = np.logaddexp.reduce(scores, axis=1) - scores[np.arange(len(y)), y]
    value = definition(layers, X, y, lam, activation) - losses.sum()
    return value - np.log(np.exp(-losses) + 1e-15).sum(), gradients(layers, X, y, lam, activation)


def fails_only_on_rows_far_apart():
    layers, X, y, *rest = rows_far_apart()

    def is_right(rows):
        arguments = layers, X[rows], y[rows], *rest
        return np.isclose(network_objective.unchecked(*arguments)[0], definition(*arguments))

    each_alone = is_right([0]) and is_right([1])
    return each_alone and not is_right([0, 1]) and not fails_only_on_huge_scores()


@network_objective.mistake("objective", symptom=fails_only_on_rows_far_apart)
def one_shift_for_all_rows(layers, X, y, lam, activation):
    """You subtract the largest score of all, so a row far below it underflows to zeros. Subtract
    each row's own largest score, with axis=1 and keepdims=True.
    """
    scores = pre_activations(layers, X, activation)[-1]
    shifted = scores - scores.max()
    lost = np.log(np.exp(shifted).sum(axis=1)) - np.logaddexp.reduce(shifted, axis=1)
    arguments = layers, X, y, lam, activation
    return definition(*arguments) + lost.sum(), gradients(*arguments)
