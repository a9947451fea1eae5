from itertools import count, islice

import numpy as np

from mlkata.kit import close, generator

from .test_sgd import (
    as_sets,
    batch_sizes,
    epoch_batches,
    many_rows,
    minibatch_gradient,
    probe,
    replay,
    ridge_gradient,
    sgd,
    step_sizes,
    traced,
)


def batch_sum(w, X, y, batch):
    return (X[batch] @ w - y[batch]) @ X[batch]


@minibatch_gradient.mistake("an-unbiased-estimate")
def sum_not_scaled(w, X, y, lam, batch):
    """The batch's sum is not scaled up. Its b rows stand in for all n, so multiply it by n / b."""
    return batch_sum(w, X, y, batch) + lam * w


@minibatch_gradient.mistake("an-unbiased-estimate")
def mean_not_scaled(w, X, y, lam, batch):
    """You take the batch's mean. The objective is a sum over n rows, so multiply the mean by n."""
    return batch_sum(w, X, y, batch) / len(batch) + lam * w


@minibatch_gradient.mistake("an-unbiased-estimate")
def divided_by_batch_size_twice(w, X, y, lam, batch):
    """You divide by the size of the batch twice. The factor n / b goes with a sum, not a mean."""
    return len(y) / len(batch) ** 2 * batch_sum(w, X, y, batch) + lam * w


@minibatch_gradient.mistake("an-unbiased-estimate")
def factor_rounded_or_inverted(w, X, y, lam, batch):
    """The factor should be n / b exactly. You use n // b, or b / n."""
    return len(y) // len(batch) * batch_sum(w, X, y, batch) + lam * w


factor_rounded_or_inverted.also(
    lambda w, X, y, lam, batch: len(batch) / len(y) * batch_sum(w, X, y, batch) + lam * w
)


@minibatch_gradient.mistake("an-unbiased-estimate")
def penalty_scaled(w, X, y, lam, batch):
    """You scale the penalty too. It does not depend on the rows, so add it once, unchanged."""
    return ridge_gradient(w, batch, X, y, lam * len(y) / len(batch))


penalty_scaled.also(lambda w, X, y, lam, batch: ridge_gradient(w, batch, X, y, lam * len(y)))
penalty_scaled.also(
    lambda w, X, y, lam, batch: ridge_gradient(w, batch, X, y, lam * len(batch) / len(y))
)


@minibatch_gradient.mistake("an-unbiased-estimate")
def penalty_missing(w, X, y, lam, batch):
    """The penalty's gradient, lam * w, is missing."""
    return ridge_gradient(w, batch, X, y, 0)


@minibatch_gradient.mistake("an-unbiased-estimate")
def residual_sign_flipped(w, X, y, lam, batch):
    """The error's gradient has the wrong sign. It uses Xw - y, not y - Xw."""
    return -ridge_gradient(w, batch, X, y, -lam)


@minibatch_gradient.mistake("an-unbiased-estimate")
def wrong_rows(w, X, y, lam, batch):
    """You use all the rows, or the first few. Use those whose indices are in batch."""
    return ridge_gradient(w, range(len(y)), X, y, lam)


wrong_rows.also(lambda w, X, y, lam, batch: ridge_gradient(w, range(len(batch)), X, y, lam))


def right_but_touches_every_row():
    w, X, y, lam, batch = arguments = many_rows()
    is_right = close(minibatch_gradient(*arguments), ridge_gradient(w, batch, X, y, lam))
    return is_right and minibatch_gradient.peak_bytes(*arguments) >= y.nbytes


@minibatch_gradient.mistake("cost", symptom=right_but_touches_every_row)
def all_residuals_computed(w, X, y, lam, batch):
    """You compute every row's residual and then keep a few, which saves no time. Pick out the
    batch's rows first.
    """
    return len(y) / len(batch) * (X @ w - y)[batch] @ X[batch] + lam * w


def cut(order, batch_size):
    return np.split(order, np.arange(batch_size, len(order), batch_size))


def sizes(n, batch_size, rng):
    return [len(batch) for batch in epoch_batches(n, batch_size, rng)]


def drops_short_batch(n, batch_size, rng):
    if sizes(n, batch_size, rng) != [batch_size] * (n // batch_size):
        return False
    return n % batch_size > 0 or None


@epoch_batches.mistake("epochs", symptom=drops_short_batch)
def short_batch_dropped(n, batch_size, rng):
    """The last n % batch_size rows are left out. They form one more, shorter batch."""
    return rng.permutation(n)[: n - n % batch_size].reshape(-1, batch_size)


def ends_with_empty_batch():
    return sizes(6, 3, generator(0)) == [3, 3, 0]


@epoch_batches.mistake("epochs", symptom=ends_with_empty_batch)
def empty_last_batch(n, batch_size, rng):
    """The last batch is empty when batch_size divides n. Start a batch only if rows are left."""
    return np.split(rng.permutation(n), np.arange(batch_size, n + 1, batch_size))


def spreads_rows_evenly():
    return sizes(13, 5, generator(0)) in ([5, 4, 4], [7, 6], [3, 3, 3, 2, 2])


@epoch_batches.mistake("epochs", symptom=spreads_rows_evenly)
def split_evenly(n, batch_size, rng):
    """You split the rows evenly, as np.array_split does. Cut off batch_size rows at a time."""
    return np.array_split(rng.permutation(n), -(-n // batch_size))


split_evenly.also(lambda n, batch_size, rng: np.array_split(rng.permutation(n), batch_size))


def repeats_rows():
    batches = epoch_batches(40, 8, generator(0))
    return list(map(len, batches)) == [8] * 5 and 8 < len(set(np.concatenate(batches))) < 36


@epoch_batches.mistake("epochs", symptom=repeats_rows)
def drawn_with_replacement(n, batch_size, rng):
    """Your draws are independent, so some rows repeat and others are missed. Shuffle once, and
    cut up that order.
    """
    return cut(rng.integers(n, size=n), batch_size)


def same_batches_for_every_generator():
    found = [set(as_sets(epoch_batches(12, 4, generator(number)))) for number in range(4)]
    return len(found[0]) == 3 and all(batches == found[0] for batches in found)


@epoch_batches.mistake("epochs", symptom=same_batches_for_every_generator)
def not_shuffled(n, batch_size, rng):
    """The same rows share a batch for every rng. Shuffle before you cut: rng.permutation returns
    the new order, and rng.shuffle changes its argument.
    """
    return cut(np.arange(n), batch_size)


not_shuffled.also(lambda n, batch_size, rng: cut(generator(0).permutation(n), batch_size))


def times(updates):
    return np.arange(1.0, updates + 1)


@step_sizes.mistake("step-schedules")
def count_starts_elsewhere(step, power, updates):
    """Your t starts at 0 or at 2. It starts at 1, so that the first step is step itself."""
    return step / (times(updates) - 1) ** power


count_starts_elsewhere.also(lambda step, power, updates: step / (times(updates) + 1) ** power)


@step_sizes.mistake("step-schedules")
def last_step_missing(step, power, updates):
    """One step is missing. np.arange(1, updates) stops short of updates."""
    return step / times(updates - 1) ** power


@step_sizes.mistake("step-schedules")
def power_misplaced(step, power, updates):
    """The power applies to t alone, and the step is divided by the result."""
    return (step / times(updates)) ** power


power_misplaced.also(lambda step, power, updates: step * times(updates) ** power)
power_misplaced.also(lambda step, power, updates: step / (times(updates) * power))


@step_sizes.mistake("step-schedules")
def power_ignored(step, power, updates):
    """You divide by t or by its square root, whatever power is. Use t**power."""
    return step / times(updates)


power_ignored.also(lambda step, power, updates: step / np.sqrt(times(updates)))


@step_sizes.mistake("step-schedules")
def decay_compounded(step, power, updates):
    """You divide the previous step by t^power, so the decay compounds. Divide the original step."""
    return step / np.cumprod(times(updates) ** power)


def stream(n, batch_size, order):
    return (batch for _ in count() for batch in cut(order(n), batch_size))


def descend(gradient, w, steps, batches):
    return replay(gradient, w, steps, islice(batches, len(steps)))


def probe_batches():
    """The batches of a run that should last four epochs of three batches."""
    return traced(*probe(12))[1]


def repeats_first_epoch():
    batches = as_sets(probe_batches())
    return len(batches) == 12 and set(batches) == set(batches[:3]) and len(set(batches)) == 3


@sgd.mistake("epochs", symptom=repeats_first_epoch)
def not_shuffled_afresh(gradient, w, n, batch_size, steps, rng):
    """Every epoch has the same batches. Shuffle again with rng each time the rows run out."""
    order = rng.permutation(n)
    return descend(gradient, w, steps, stream(n, batch_size, lambda n: order))


@sgd.mistake("epochs", symptom=lambda: list(map(len, probe_batches())) == batch_sizes(23, 10))
def only_one_epoch(gradient, w, n, batch_size, steps, rng):
    """You stop after one epoch. Start another for as long as there are steps left."""
    batches = cut(rng.permutation(n), batch_size)
    return descend(gradient, w, steps[: len(batches)], batches)


@sgd.mistake("epochs", symptom=lambda: len(probe_batches()) == 36)
def one_epoch_for_each_step(gradient, w, n, batch_size, steps, rng):
    """You run a whole epoch for each entry of steps. Each entry is for one batch."""
    repeated = np.repeat(steps, len(batch_sizes(n, batch_size)))
    return descend(gradient, w, repeated, stream(n, batch_size, rng.permutation))


@sgd.mistake("epochs", symptom=lambda: list(map(len, probe_batches())) == [3, 10, 10] * 4)
def short_batch_first(gradient, w, n, batch_size, steps, rng):
    """You take each epoch's batches from the end, as pop() does. The short one comes last."""
    batches = (batch for _ in count() for batch in cut(rng.permutation(n), batch_size)[::-1])
    return descend(gradient, w, steps, batches)


def full_batches_that_overlap(overlap):
    def symptom():
        batches = probe_batches()
        if list(map(len, batches)) != [10] * 12:
            return False
        pairs = np.reshape(batches, (6, 20))
        return all(len(set(rows)) == 20 for rows in pairs) != overlap

    return symptom


@sgd.mistake("epochs", symptom=full_batches_that_overlap(False))
def tail_rows_dropped(gradient, w, n, batch_size, steps, rng):
    """The short last batch of each epoch is skipped. It gets an update like any other."""
    kept = max(n - n % batch_size, min(n, batch_size))
    return descend(gradient, w, steps, stream(n, batch_size, lambda n: rng.permutation(n)[:kept]))


@sgd.mistake("epochs", symptom=full_batches_that_overlap(True))
def no_epochs(gradient, w, n, batch_size, steps, rng):
    """Your batches are always full and do not form epochs. Use up all the batches of one shuffle,
    the short one included, before you shuffle again.
    """
    return descend(gradient, w, steps, (rng.permutation(n)[:batch_size] for _ in steps))


def rescaled(change):
    """A symptom, and an example of it: the updates use change(steps, batch sizes, epoch length)."""

    def symptom():
        gradient, w, _, _, steps, _ = run = probe(8)
        end, batches = traced(*run)
        changed = change(steps, np.array([len(batch) for batch in batches]), 3)
        return close(end, replay(gradient, w, changed, batches))

    def version(gradient, w, n, batch_size, steps, rng):
        epoch = batch_sizes(n, batch_size)
        changed = change(steps, np.resize(epoch, len(steps)), len(epoch))
        return descend(gradient, w, changed, stream(n, batch_size, rng.permutation))

    return symptom, version


climbs, by_climbing = rescaled(lambda steps, sizes, epoch: -steps)
restarts, by_restarting = rescaled(lambda steps, sizes, epoch: np.resize(steps[:epoch], len(steps)))
divides, by_dividing = rescaled(lambda steps, sizes, epoch: steps / sizes)
divides_evenly, _ = rescaled(lambda steps, sizes, epoch: steps / sizes[0])


@sgd.mistake("an-unbiased-estimate", symptom=climbs)
def steps_uphill(gradient, w, n, batch_size, steps, rng):
    """You add the gradient, which points uphill. Subtract it."""
    return by_climbing(gradient, w, n, batch_size, steps, rng)


@sgd.mistake("step-schedules", symptom=restarts)
def schedule_restarts(gradient, w, n, batch_size, steps, rng):
    """The step sizes start again with each epoch. Count the updates across all the epochs."""
    return by_restarting(gradient, w, n, batch_size, steps, rng)


@sgd.mistake("an-unbiased-estimate", symptom=lambda: divides() or divides_evenly())
def divided_by_batch_size(gradient, w, n, batch_size, steps, rng):
    """You divide by the batch size, but gradient has already allowed for it."""
    return by_dividing(gradient, w, n, batch_size, steps, rng)


divided_by_batch_size.also(
    lambda gradient, w, n, size, steps, rng: descend(
        gradient, w, steps / size, stream(n, size, rng.permutation)
    )
)


@sgd.mistake("epochs", symptom=lambda: len(traced(*probe(7))[1]) in {6, 9})
def whole_epochs_only(gradient, w, n, batch_size, steps, rng):
    """You run whole epochs only. Stop exactly when the steps run out, even within an epoch."""
    epoch = len(batch_sizes(n, batch_size))
    kept = steps[: len(steps) - len(steps) % epoch]
    return descend(gradient, w, kept, stream(n, batch_size, rng.permutation))
