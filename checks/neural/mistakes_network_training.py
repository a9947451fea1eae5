from itertools import pairwise

import numpy as np

from mlkata.kit import generator

from .test_network_training import (
    dropout_mask,
    first_batches,
    initialize,
    long_run,
    momentum_step,
    observed,
    replayed,
    rows_of,
    train_network,
)


def network(sizes, weights):
    return [(weights(a, b), np.zeros(b)) for a, b in pairwise(sizes)]


def normal(sizes, rng, variance):
    return network(sizes, lambda a, b: rng.normal(0, np.sqrt(variance(a, b)), (b, a)))


def wide_weights():
    return [W for W, _ in initialize([300, 90, 200], generator(0))]


def has_variance(*rules):
    def follows(W, rule):
        return abs(W.var() / rule(*W.shape[::-1]) - 1) < 0.08 and abs(W.mean()) < 0.1 * W.std()

    return lambda: any(all(follows(W, rule) for W in wide_weights()) for rule in rules)


@initialize.mistake("breaking-symmetry", symptom=lambda: not any(map(np.ptp, wide_weights())))
def constant_weights(sizes, rng):
    """All the weights of a layer are equal, so its units can never come to differ. Draw them."""
    return network(sizes, lambda a, b: np.zeros((b, a)))


constant_weights.also(lambda sizes, rng: network(sizes, lambda a, b: np.full((b, a), 2 / a)))


@initialize.mistake("the-size-of-the-weights", symptom=has_variance(lambda a, b: (2 / a) ** 2))
def variance_used_as_deviation(sizes, rng):
    """You scale by 2 / inputs, which is the variance. The deviation is its square root."""
    return normal(sizes, rng, lambda a, b: (2 / a) ** 2)


@initialize.mistake(
    "the-size-of-the-weights", symptom=has_variance(lambda a, b: 2 / b, lambda a, b: 2 / (a + b))
)
def scaled_by_outputs(sizes, rng):
    """The variance depends on the number of outputs. Use only the inputs: the columns of W."""
    return normal(sizes, rng, lambda a, b: 2 / b)


@initialize.mistake("the-size-of-the-weights", symptom=has_variance(lambda a, b: 1 / a))
def factor_two_missing(sizes, rng):
    """The variance is 1 / inputs. ReLU throws half of the signal away, so it needs twice that."""
    return normal(sizes, rng, lambda a, b: 1 / a)


@initialize.mistake("the-size-of-the-weights", symptom=has_variance(lambda a, b: 2 / (3 * a)))
def uniform_too_narrow(sizes, rng):
    """The variance is a third of what it should be. Uniform numbers from -r to r have variance
    r^2 / 3, so r is sqrt(6 / inputs).
    """
    return network(sizes, lambda a, b: rng.uniform(-1, 1, (b, a)) * np.sqrt(2 / a))


@initialize.mistake(
    "the-size-of-the-weights", symptom=lambda: all(W.min() >= 0 < np.ptp(W) for W in wide_weights())
)
def only_positive_weights(sizes, rng):
    """Your weights are all positive, as rng.random gives. They need mean 0: try rng.normal."""
    return network(sizes, lambda a, b: rng.random((b, a)) * np.sqrt(2 / a))


def moved(w, v, step):
    return w - step * v, v


@momentum_step.mistake("momentum")
def old_velocity_used(w, v, g, step, momentum, decay):
    """You move w by the old velocity. Update v first."""
    return w - step * v, momentum * v + g + decay * w


@momentum_step.mistake("momentum")
def velocity_is_an_average(w, v, g, step, momentum, decay):
    """You scale the gradient by 1 - momentum, which is another convention. Add it whole."""
    return moved(w, momentum * v + (1 - momentum) * (g + decay * w), step)


@momentum_step.mistake("momentum")
def step_inside_velocity(w, v, g, step, momentum, decay):
    """You put the step size into v, which is another convention. Apply it only when moving w."""
    return moved(w, momentum * v - step * (g + decay * w), -1)


step_inside_velocity.also(lambda w, v, g, a, m, d: moved(w, m * v + a * (g + d * w), 1))


@momentum_step.mistake("weight-decay")
def decay_outside_velocity(w, v, g, step, momentum, decay):
    """The decay does not reach the velocity. Add decay * w to the gradient."""
    return moved(w, momentum * v + g, step)


decay_outside_velocity.also(lambda w, v, g, a, m, d: moved((1 - a * d) * w, m * v + g, a))


@momentum_step.mistake("momentum")
def steps_uphill(w, v, g, step, momentum, decay):
    """You add the step, which climbs the loss. Subtract it."""
    return moved(w, momentum * v + g + decay * w, -step)


def large_mask():
    return dropout_mask((100, 100), 0.2, generator(0))


def looks_like(share, value):
    return lambda: abs(np.mean(large_mask() == 0) - share) < 0.04 and large_mask().max() == value


@dropout_mask.mistake("dropout", symptom=looks_like(0.2, 1))
def not_rescaled(shape, rate, rng):
    """The entries that are kept are 1, so the mean falls. Divide by 1 - rate."""
    return rng.random(shape) >= rate


@dropout_mask.mistake("dropout", symptom=looks_like(0.2, 5))
def divided_by_rate(shape, rate, rng):
    """You divide by rate. Divide by the share that is kept, 1 - rate."""
    return (rng.random(shape) >= rate) / rate


@dropout_mask.mistake("dropout", symptom=lambda: abs(np.mean(large_mask() == 0) - 0.8) < 0.04)
def rate_is_share_kept(shape, rate, rng):
    """You keep a share rate of the entries. That is the share to drop."""
    return (rng.random(shape) < rate) / (1 - rate)


rate_is_share_kept.also(lambda shape, rate, rng: (rng.random(shape) < rate) / rate)


@dropout_mask.mistake(
    "dropout", symptom=lambda: large_mask().std() > 0 == np.ptp(large_mask(), axis=0).max()
)
def same_mask_for_every_row(shape, rate, rng):
    """Every row drops the same units. Draw one random number for each entry."""
    return np.broadcast_to((rng.random(shape[1]) >= rate) / (1 - rate), shape)


@dropout_mask.mistake("dropout", symptom=lambda: abs(np.mean(large_mask() == 0) - 0.58) < 0.02)
def normal_draws(shape, rate, rng):
    """You compare rate with normal numbers. Use rng.random, which is uniform from 0 to 1."""
    return (rng.standard_normal(shape) >= rate) / (1 - rate)


def drops_a_fixed_number():
    masks = [dropout_mask((100, 100), 0.2, generator(key)) for key in range(4)]
    return all(np.sum(mask == 0) == 2000 for mask in masks) and np.any(masks[0] != masks[1])


@dropout_mask.mistake("dropout", symptom=drops_a_fixed_number)
def fixed_number_dropped(shape, rate, rng):
    """You drop an exact share of the entries, so they are not independent. Draw one random number
    for each entry.
    """
    ranks = rng.permutation(np.prod(shape)).reshape(shape)
    return (ranks >= round(rate * ranks.size)) / (1 - rate)


def loop(fault, gradient, X, y, sizes, epochs, batch_size, step, momentum, decay, rate, rng):
    """Training with one named fault."""
    layers = [list(layer) for layer in normal(sizes, rng, lambda a, b: 2 / a)]
    n, velocities, order = len(y), {}, rng.permutation(len(y))
    decays, seed = (decay, decay * (fault == "biases")), rng.integers(2**32)
    widths = {"scores": sizes[1:], "no masks": []}.get(fault, sizes[1:-1])
    for _ in range(epochs):
        order = {"order": order, "no shuffle": np.arange(n)}.get(fault, rng.permutation(n))
        if fault == "epoch reset":
            velocities = {}
        starts = range(0, n - (batch_size - 1) * (fault == "short"), batch_size)
        for start, evened in zip(starts, np.array_split(order, len(starts) or 1), strict=False):
            rows = evened if fault == "even" else order[start : start + batch_size]
            source = np.random.default_rng(seed) if fault == "masks" else rng
            masks = [(source.random((len(rows), h)) >= rate) / (1 - rate) for h in widths]
            labels = y[start : start + batch_size] if fault == "labels" else y[rows]
            for at, pair in enumerate(gradient(layers, X[rows], labels, masks)):
                for part in (0, 1):
                    kept = momentum * velocities.get((at, part), 0) * (fault != "batch reset")
                    velocities[at, part] = kept + pair[part] + decays[part] * layers[at][part]
                    layers[at][part] = layers[at][part] - step * velocities[at, part]
    return layers


def batch_sizes():
    """For two epochs of 40 rows, with a batch_size of 15."""
    return [len(batch) for batch in rows_of(observed({**long_run(), "batch_size": 15})[1])]


@train_network.mistake("the-training-loop", symptom=lambda: batch_sizes() == [15] * 4)
def short_batch_dropped(*arguments):
    """The rows left over at the end of an epoch are skipped. They make a last, short batch."""
    return loop("short", *arguments)


@train_network.mistake(
    "the-training-loop", symptom=lambda: batch_sizes() in ([14, 13, 13] * 2, [20] * 4)
)
def batches_evened_out(*arguments):
    """Your batches are evened out, as np.array_split makes them. Slice off batch_size rows at a
    time, so that only the last batch is short.
    """
    return loop("even", *arguments)


def masks_the_scores():
    return [np.shape(mask)[1] for mask in observed(long_run())[1][0][3]] == [150, 150, 3]


@train_network.mistake("dropout", symptom=masks_the_scores)
def mask_for_the_scores(*arguments):
    """You draw a mask for the last layer too. Only the hidden layers, sizes[1:-1], get one."""
    return loop("scores", *arguments)


def has_masks_only_with_dropout():
    def number_of_masks(rate):
        given = observed({**long_run(), "rate": rate})[1][0][3]
        return 0 if given is None else len(given)

    return number_of_masks(0.2) == 2 and number_of_masks(0.0) == 0


@train_network.mistake("dropout", symptom=has_masks_only_with_dropout)
def no_masks_without_dropout(*arguments):
    """You pass no masks when rate is 0. gradient still needs them, and they are then all ones."""
    *_, rate, _ = arguments
    return loop(None if rate else "no masks", *arguments)


def labels_are_mismatched():
    run = long_run()
    calls = observed(run)[1]
    return not np.array_equal(calls[0][2], run["y"][rows_of(calls)[0]])


@train_network.mistake("the-training-loop", symptom=labels_are_mismatched)
def labels_not_shuffled_with_rows(*arguments):
    """The labels do not belong to their rows. Shuffle indices, and use them on both X and y."""
    return loop("labels", *arguments)


@train_network.mistake("the-training-loop", symptom=lambda: np.array_equal(*first_batches()))
def same_batches_every_epoch(*arguments):
    """Every epoch has the same batches. Draw a new order inside the loop over the epochs."""
    return loop("order", *arguments)


same_batches_every_epoch.also(lambda *arguments: loop("no shuffle", *arguments))


def repeats_masks():
    (first, beside), (later, _) = (given for *_, given in observed(long_run())[1][:2])
    return np.std(first) > 0 and any(np.array_equal(first, other) for other in (beside, later))


@train_network.mistake("dropout", symptom=repeats_masks)
def masks_reused(*arguments):
    """The same mask serves more than once. Draw a new one for each batch and each layer."""
    return loop("masks", *arguments)


def follows(*faults):
    """A symptom: the result is what the learner's own start and batches give under a fault."""

    def symptom():
        result, calls = observed(run := long_run())
        ends = [replayed(run, calls, **fault)[-1][-1] for fault in faults]
        return any(all(map(np.allclose, result[-1], end)) for end in ends)

    return symptom


@train_network.mistake("momentum", symptom=follows({"reset_every": 1}, {"reset_every": 2}))
def velocity_reset(*arguments):
    """The velocities go back to zero. Make them once, before the loops, and store each new one."""
    return loop("epoch reset", *arguments)


velocity_reset.also(lambda *arguments: loop("batch reset", *arguments))


@train_network.mistake("weight-decay", symptom=follows({"bias_decay": 0.1}))
def biases_decayed(*arguments):
    """You apply the decay to the biases too. Step them with a decay of 0."""
    return loop("biases", *arguments)


def never_moves():
    result, calls = observed(long_run())
    return np.array_equal(result[0][0], calls[0][0][0][0])


@train_network.mistake("the-training-loop", symptom=never_moves)
def steps_not_stored(gradient, X, y, sizes, epochs, batch_size, step, *rest):
    """The weights never change. momentum_step returns new arrays, and assigning to a loop's
    variable does not change a list: store them back in layers.
    """
    return loop(None, gradient, X, y, sizes, epochs, batch_size, 0, *rest)


def never_drops():
    return all(np.all(mask) for *_, given in observed(long_run())[1] for mask in given)


@train_network.mistake("dropout", symptom=never_drops)
def nothing_dropped(*arguments):
    """Your masks never drop a unit. Draw one for each hidden layer, with the given rate."""
    *settings, _, rng = arguments
    return loop(None, *settings, 0, rng)


def ignores_its_generator():
    first, second = (observed({**long_run(), "rng": generator(key)})[1][0] for key in (0, 1))
    is_random = np.ptp(first[0][0][0]) > 0
    return is_random and np.array_equal(first[0][0][0], second[0][0][0])


@train_network.mistake("the-training-loop", symptom=ignores_its_generator)
def generator_of_its_own(*arguments):
    """Every run starts from the same weights. Draw from rng, not from a generator that you seed."""
    return loop(None, *arguments[:-1], np.random.default_rng(0))
