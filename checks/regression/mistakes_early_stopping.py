import numpy as np

from mlkata.kit import Spy, close

from .test_early_stopping import (
    closed_form,
    count_up,
    descent_path,
    early_stop,
    outcome,
    reached,
    run_with,
    shrinkage_factors,
)


@descent_path.mistake("the-path-of-gradient-descent")
def start_left_out(X, y, step, steps):
    """The path lacks its start. Row 0 is w = 0, so there are steps + 1 rows."""
    return closed_form(X, y, step, steps)[1:]


@descent_path.mistake("the-path-of-gradient-descent")
def rows_share_one_array(X, y, step, steps):
    """The stored rows are all the last iterate, because -= changes one array. Store copies."""
    return closed_form(X, y, step, steps)[[-1] * (steps + 1)]


rows_share_one_array.also(lambda X, y, step, t: closed_form(X, y, step, t)[[0] + [-1] * t])


@descent_path.mistake("the-path-of-gradient-descent")
def gradient_rescaled(X, y, step, steps):
    """The gradient is divided by n or doubled. For half the summed error it is X.T @ (Xw - y)."""
    return closed_form(X, y, step / len(y), steps)


gradient_rescaled.also(lambda X, y, step, steps: closed_form(X, y, 2 * step, steps))


@descent_path.mistake("the-path-of-gradient-descent")
def steps_uphill(X, y, step, steps):
    """You step uphill. Subtract the gradient, whose residual is Xw - y."""
    return closed_form(X, y, -step, steps)


@descent_path.mistake("the-path-of-gradient-descent")
def stored_before_the_step(X, y, step, steps):
    """The start is stored twice, and the last iterate not at all. Store w after each step."""
    return closed_form(X, y, step, steps)[[0, *range(steps)]]


def path_of_one_weight(step, steps):
    return np.ravel(descent_path.unchecked(np.ones((1, 1)), np.ones(1), step, steps))


def is_right_at_first():
    return close(path_of_one_weight(0.5, 2), [0, 0.5, 0.75])


def ends_once_converged():
    return is_right_at_first() and len(path_of_one_weight(0.5, 80)) < 81


@descent_path.mistake("the-path-of-gradient-descent", symptom=ends_once_converged)
def stops_when_converged(X, y, step, steps):
    """You leave the loop once the weights have settled. Always take all the steps."""
    path = closed_form(X, y, step, steps)
    return path[np.append(True, np.abs(np.diff(path, axis=0)).max(axis=1) > 1e-8)]


def stays_bounded():
    return is_right_at_first() and np.abs(path_of_one_weight(1000.0, 12)).max() < 1e35


@descent_path.mistake("the-path-of-gradient-descent", symptom=stays_bounded)
def divergence_held_back(X, y, step, steps):
    """You clip or stop a path that diverges. Take every step as it is, however large."""
    return closed_form(X, y, step, steps).clip(-1e10, 1e10)


@shrinkage_factors.mistake("the-path-of-gradient-descent")
def missing_share(s, step, t):
    """You return the share that is still missing. Subtract it from 1."""
    return 1 - reached(s, step, t)


@shrinkage_factors.mistake("the-path-of-gradient-descent")
def singular_value_not_squared(s, step, t):
    """You use s where its square belongs. The eigenvalues of X.T @ X are s ** 2."""
    return reached(np.sqrt(s), step, t)


@shrinkage_factors.mistake("like-ridge")
def ridge_factors(s, step, t):
    """These are the factors of ridge regression, which are only close to those of descent."""
    return s**2 * step * t / (s**2 * step * t + 1)


@shrinkage_factors.mistake("the-path-of-gradient-descent")
def continuous_time(s, step, t):
    """The exponential is only the limit of tiny steps. Raise one step's factor to the power t."""
    return 1 - np.exp(-step * s**2 * t)


@shrinkage_factors.mistake("the-path-of-gradient-descent")
def overshoot_lost(s, step, t):
    """You keep 1 - step * s**2 from going negative. A long step overshoots, so keep its sign."""
    return 1 - np.abs(1 - reached(s, step, t))


overshoot_lost.also(lambda s, step, t: reached(np.minimum(s, step**-0.5), step, t))


def train(update, error, w, patience, max_steps, *, resets=True, beats=np.less, start=None):
    best, lowest, waited = (w, 0), error(w) if start is None else start, 0
    for t in range(1, max_steps + 1):
        w = update(w)
        if beats(error(w), lowest):
            best, lowest, waited = (w, t), error(w), 0 if resets else waited
        elif (waited := waited + 1) >= patience:
            break
    return best


@early_stop.mistake("patience")
def last_iterate_returned(update, error, w, patience, max_steps):
    """You return the last iterate, from after the error turned up. Keep the best one."""
    _, best_t, stop = outcome(update, error, w, patience, max_steps)
    for _ in range(stop):
        w = update(w)
    return w, best_t


last_iterate_returned.also(
    lambda *arguments: (last_iterate_returned.versions[0](*arguments)[0], outcome(*arguments)[2])
)


@early_stop.mistake("patience")
def patience_not_restored(*arguments):
    """You count all setbacks since the start. Reset the count at every improvement."""
    return train(*arguments, resets=False)


@early_stop.mistake("patience")
def start_not_scored(*arguments):
    """You do not score the starting weights. They are iterate 0, and may be the best."""
    return train(*arguments, start=np.inf)


@early_stop.mistake("patience")
def tie_counts_as_improvement(*arguments):
    """You count an equal error as an improvement. It must be strictly lower."""
    return train(*arguments, beats=np.less_equal)


@early_stop.mistake("patience")
def steps_counted_from_zero(*arguments):
    """Your best_t is one too low. The weights after the first update are iterate 1."""
    w, t = train(*arguments)
    return w, max(t - 1, 0)


def best_step(errors, patience=9, max_steps=9):
    return early_stop(**run_with(np.array(errors, float), np.zeros(1), patience, max_steps))[1]


def misses_slight_gains():
    slight = best_step([3e-20, 1e-20]), best_step([1, 1 - 1e-10])
    return best_step([3, 1]) == 1 and 0 in slight


@early_stop.mistake("patience", symptom=misses_slight_gains)
def small_gain_ignored(*arguments):
    """You ask for a gain of some least size. Any lower error counts, so compare with a plain <."""
    return train(*arguments, beats=lambda new, lowest: new < lowest - 1e-12)


@early_stop.mistake("patience", symptom=lambda: best_step([9, 8, 7, 6, 5, 4], max_steps=3) == 2)
def last_step_not_scored(update, error, w, patience, max_steps):
    """Iterate max_steps is never scored. Take up to max_steps steps, and score after each."""
    return train(update, error, w, patience, max_steps - 1)


def waits_through_a_recovery():
    return best_step([5, 9, 8, 7, 6, 1], 2) == 5 and best_step([5, 6, 7, 8, 9, 1], 2) == 0


@early_stop.mistake("patience", symptom=waits_through_a_recovery)
def compared_with_previous(update, error, w, patience, max_steps):
    """You compare each error with the one before it. An improvement must beat the best so far."""
    best, waited = (w, 0), 0
    for t in range(1, max_steps + 1):
        previous, w = w, update(w)
        if error(w) < error(previous):
            best, waited = (w, t), 0
        elif (waited := waited + 1) >= patience:
            break
    return best


def steps_while_worsening(patience):
    spy = Spy(count_up)
    result = early_stop(spy, np.sum, np.ones(1), patience, 20)
    return len(spy.calls) if result[1] == 0 else None


@early_stop.mistake("patience", symptom=lambda: list(map(steps_while_worsening, (2, 5))) == [3, 6])
def waits_one_step_too_long(update, error, w, patience, max_steps):
    """You wait one step too long. Stop when the count reaches patience, not when it passes it."""
    return train(update, error, w, patience + 1, max_steps)


@early_stop.mistake("patience", symptom=lambda: steps_while_worsening(2) == 20)
def trains_to_the_end(update, error, w, patience, max_steps):
    """You always take max_steps steps. Leave the loop as soon as patience runs out."""
    return train(update, error, w, max_steps + 1, max_steps)


trains_to_the_end.also(lambda *arguments: outcome(*arguments)[:2])
