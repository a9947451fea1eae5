import numpy as np

from mlkata.kit import close

from .test_lasso import best_of_three
from .test_regularizers import best_subset, prox_l0, prox_l1, prox_l2, prox_linf


def kept_above(z, threshold):
    return z * (np.abs(z) > threshold)


@prox_l0.mistake("l0-selects")
def threshold_is_t(z, t):
    """You compare |z| with t. Dropping an entry costs z^2 / 2, so compare that with t."""
    return kept_above(z, t)


threshold_is_t.also(lambda z, t: z * (np.abs(z) >= t))


@prox_l0.mistake("l0-selects")
def half_forgotten(z, t):
    """The threshold is off by a factor. Dropping an entry costs z^2 / 2, and keeping it costs t."""
    return z * (z**2 > t)


half_forgotten.also(lambda z, t: z * (z**2 >= t))
half_forgotten.also(lambda z, t: kept_above(z, 2 * t))
half_forgotten.also(lambda z, t: kept_above(z, 2 * np.sqrt(t)))
half_forgotten.also(lambda z, t: kept_above(z, np.sqrt(t / 2)))


@prox_l0.mistake("l0-selects")
def negative_entries_dropped(z, t):
    """Every negative entry is dropped. Compare its size with the threshold, not its value."""
    return np.maximum(best_subset(z, t), 0)


@prox_l0.mistake("l0-selects")
def survivors_shrunk(z, t):
    """The entries that you keep are shrunk. The L0 penalty ignores size, so they stay whole."""
    return best_of_three(z, np.sqrt(2 * t))


survivors_shrunk.also(best_of_three)


@prox_l1.mistake("l1-selects-and-shrinks")
def survivors_not_shrunk(z, t):
    """Entries beyond t are kept whole. They must also move towards 0 by t."""
    return kept_above(z, t)


survivors_not_shrunk.also(lambda z, t: z * (np.abs(z) >= t))


@prox_l1.mistake("l1-selects-and-shrinks")
def sign_lost(z, t):
    """Negative entries are lost. They should move up by t and stay negative."""
    return np.abs(best_of_three(z, t))


sign_lost.also(lambda z, t: np.maximum(z - t, 0))


@prox_l1.mistake("l1-selects-and-shrinks")
def overshoots_zero(z, t):
    """Small entries move past zero. They must stop there."""
    return z - t * np.sign(z)


@prox_l1.mistake("l1-selects-and-shrinks")
def absolute_value_misplaced(z, t):
    """The absolute value is in the wrong place. Take it of z alone, and then subtract t."""
    return np.sign(z) * np.abs(z - t)


def with_small_constant(function, read, right, power):
    """Multiplying z by a unit, and t by this power of it, multiplies the minimiser by the unit."""

    def wrong_only_when_tiny():
        z = np.array([-3.0, 0.5, 2.5])
        huge, tiny = (function(unit * z, 2 * unit**power) / unit for unit in (1e6, 1e-15))
        return close(huge, right(z, 2)) and not close(tiny, right(z, 2))

    @function.mistake(read, symptom=wrong_only_when_tiny)
    def small_constant(z, t):
        """A small constant, in a comparison or a denominator, swamps z in small units. None is
        needed.
        """
        return kept_above(right(z, t), 1e-10)


with_small_constant(prox_l0, "l0-selects", best_subset, 2)
with_small_constant(prox_l1, "l1-selects-and-shrinks", best_of_three, 1)


@prox_l2.mistake("l2-shrinks")
def penalty_not_halved(z, t):
    """The penalty is off by a factor of 2. It is t/2 times the squared norm, with slope t * w."""
    return z / (1 + 2 * t)


penalty_not_halved.also(lambda z, t: z / (1 + t / 2))


@prox_l2.mistake("l2-shrinks")
def gradient_step(z, t):
    """You subtract t * z, the penalty's slope at z. The slope counts at w: solve for w."""
    return (1 - t) * z


@prox_l2.mistake("l2-shrinks")
def norm_not_squared(z, t):
    """You shorten z by t, which suits the plain norm. This penalty is half the squared norm."""
    return z * max(0, 1 - t / max(np.linalg.norm(z), 1e-300))


def highest_level(sizes, t):
    return max((sizes[:k].sum() - t) / k for k in range(1, len(sizes) + 1))


def capped(z, t):
    """Entries are also run on the long vectors, whose 2^d subsets would not fit in memory."""
    cap = max(highest_level(-np.sort(-np.abs(z)), t), 0)
    return np.clip(z, -cap, cap)


@prox_linf.mistake("the-maximum-norm-caps")
def capped_at_t(z, t):
    """You cap the entries at t. The cap is the level above which they have t to lose in all."""
    return np.clip(z, -t, t)


def lowered_by_t(z, t):
    return max(np.abs(z).max() - t, 0)


@prox_linf.mistake("finding-the-cap")
def only_largest_considered(z, t):
    """You lower the largest size by the whole of t. Once it meets the second largest, the two
    fall together and share what is left of t.
    """
    return np.clip(z, -lowered_by_t(z, t), lowered_by_t(z, t))


only_largest_considered.also(
    lambda z, t: np.where(np.arange(len(z)) == np.abs(z).argmax(), best_of_three(z, t), z)
)
only_largest_considered.also(
    lambda z, t: np.where(np.arange(len(z)) == np.abs(z).argmax(), z - t * np.sign(z), z)
)


@prox_linf.mistake("the-maximum-norm-caps")
def part_cut_off_returned(z, t):
    """You return the part that is cut off, which is the projection onto an L1 ball. Subtract it
    from z.
    """
    return z - capped(z, t)


@prox_linf.mistake("the-maximum-norm-caps")
def signs_not_restored(z, t):
    """The sizes are right, but the signs are lost."""
    return np.abs(capped(z, t))


@prox_linf.mistake("finding-the-cap")
def cap_below_zero(z, t):
    """The cap goes below 0 when t exceeds the sum of the sizes. It must stop at 0."""
    return np.sign(z) * np.minimum(np.abs(z), highest_level(-np.sort(-np.abs(z)), t))


@cap_below_zero.also
def clipped_at_negative_cap(z, t):
    cap = highest_level(-np.sort(-np.abs(z)), t)
    return np.clip(z, -cap, cap)


@prox_linf.mistake("finding-the-cap")
def sizes_in_wrong_order(z, t):
    """The running sums do not start from the largest size. Sort |z| from large to small."""
    cap = max(highest_level(np.sort(np.abs(z)), t), 0)
    return np.clip(z, -cap, cap)


@sizes_in_wrong_order.also
def sizes_not_sorted(z, t):
    cap = max(highest_level(np.abs(z), t), 0)
    return np.clip(z, -cap, cap)


def finds_the_cap(unit=1.0, tolerance=1e-6):
    w = prox_linf(unit * np.array([1.5, -3.0, 0.5, 2.5]), unit * 2.1234) / unit
    return close(w, [1.5, -1.6883, 0.5, 1.6883], tolerance)


def inexact_only_when_tiny():
    return finds_the_cap(1e6, 1e-9) and not finds_the_cap(1e-12)


@prox_linf.mistake("finding-the-cap", symptom=inexact_only_when_tiny)
def absolute_tolerance(z, t):
    """Your search for the cap has a fixed tolerance, which is too coarse for z in small units.
    Make it a share of the largest size, or find the cap exactly by sorting.
    """
    return capped(z, t).round(14)


def inexact_in_any_units():
    return finds_the_cap(tolerance=1e-2) and not finds_the_cap(1e6, 1e-7)


@prox_linf.mistake("finding-the-cap", symptom=inexact_in_any_units)
def search_too_coarse(z, t):
    """Your cap is close, but not right to six digits. Halve the interval about 60 times, or find
    the cap exactly by sorting.
    """
    return capped(z, t) * (1 - 1e-4)


def tiny_where_zero_belongs():
    return finds_the_cap(1e-12) and 0 < abs(prox_linf(np.array([2.0]), 3.0)[0]) < 1e-7


@prox_linf.mistake("finding-the-cap", symptom=tiny_where_zero_belongs)
def cap_only_nears_zero(z, t):
    """Your search only comes close to a cap of 0. If t is at least the sum of the sizes, return
    zeros before you search.
    """
    return capped(z, t) + 1e-30 * z


def raises_only_without_penalty():
    return finds_the_cap() and prox_linf.raises(np.array([2.0, -1.0]), 0.0) is not None


@prox_linf.mistake("finding-the-cap", symptom=raises_only_without_penalty)
def no_entry_above_the_cap(z, t):
    """You look for the entries above the cap, but with t = 0 there are none. Return z itself."""
    sizes = -np.sort(-np.abs(z))
    levels = (np.cumsum(sizes) - t) / np.arange(1, len(z) + 1)
    cap = max(levels[sizes > levels][-1], 0)
    return np.clip(z, -cap, cap)
