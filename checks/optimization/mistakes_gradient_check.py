from functools import partial

import numpy as np
from numpy.linalg import norm

from mlkata.kit import close

from .test_gradient_check import (
    cubic_objective,
    directional_derivative,
    gradient_error,
    numerical_gradient,
    relative_error,
)


def secant(f, w, v, start, end):
    return (f(w + end * v) - f(w + start * v)) / (end - start)


def axes(w):
    return np.eye(w.size).reshape(-1, *w.shape)


def secants(f, w, start, end):
    return np.reshape([secant(f, w, axis, start, end) for axis in axes(w)], w.shape)


def difference_mistakes(function, wrong):
    """The mistakes in the quotient itself. `wrong` turns a rule for one slope into a function."""

    @function.mistake("central-differences")
    def one_sided(*arguments):
        """You step to one side only, which is less accurate. Use the values at +h and at -h."""
        return wrong(lambda f, w, v, h: secant(f, w, v, 0, h))(*arguments)

    one_sided.also(wrong(lambda f, w, v, h: secant(f, w, v, -h, 0)))

    @function.mistake("central-differences")
    def divided_by_h(*arguments):
        """You divide by h, but the two points are 2 * h apart."""
        return wrong(lambda f, w, v, h: 2 * secant(f, w, v, -h, h))(*arguments)

    @function.mistake("central-differences")
    def brackets_missing(*arguments):
        """You divide by 2 and then multiply by h. Put brackets round 2 * h."""
        return wrong(lambda f, w, v, h: secant(f, w, v, -h, h) * h**2)(*arguments)

    @function.mistake("central-differences")
    def half_steps(*arguments):
        """You step h / 2 to each side. Here each step is the whole of h."""
        return wrong(lambda f, w, v, h: secant(f, w, v, -h / 2, h / 2))(*arguments)

    @function.mistake("the-choice-of-h")
    def h_ignored(*arguments):
        """You use a small step of your own. Use the h that you are given."""
        return wrong(lambda f, w, v, h: secant(f, w, v, -1e-5, 1e-5))(*arguments)


def along_each_axis(rule):
    return lambda f, w, h: np.reshape([rule(f, w, axis, h) for axis in axes(w)], w.shape)


difference_mistakes(directional_derivative, lambda rule: rule)
difference_mistakes(numerical_gradient, along_each_axis)


@directional_derivative.mistake("central-differences")
def direction_normalised(f, w, v, h):
    """You scale v to length 1. Use it as it is: a longer v gives a larger slope."""
    return secant(f, w, v / norm(v), -h, h)


@directional_derivative.mistake("central-differences")
def step_measured_as_distance(f, w, v, h):
    """You step a distance h along v. The step is h * v, however long v is."""
    reach = h / (norm(v) or 1)
    return secant(f, w, v, -reach, reach)


@directional_derivative.mistake("central-differences")
def measured_along_the_axes(f, w, v, h):
    """You measure the whole gradient and multiply by v, which agrees only for a tiny h. Step along
    v itself, with two calls of f.
    """
    return np.sum(secants(f, w, -h, h) * v)


@directional_derivative.mistake("central-differences")
def direction_ignored(f, w, v, h):
    """You add h to every entry of w. Step by h * v."""
    return secant(f, w, 1, -h, h)


@numerical_gradient.mistake("from-slopes-to-a-gradient")
def entry_not_restored(f, w, h):
    """An entry stays moved while you measure the next. Start from w itself for each one."""
    moved = np.cumsum(axes(w), axis=0) - axes(w)
    return [secant(f, w - h * before, v, -h, h) for before, v in zip(moved, axes(w), strict=True)]


entry_not_restored.also(lambda f, w, h: [secant(f, w, v, -h, h) for v in axes(w).cumsum(axis=0)])


@numerical_gradient.mistake("from-slopes-to-a-gradient")
def all_entries_moved_at_once(f, w, h):
    """You move every entry at once, which gives a single slope. Move one at a time."""
    return np.full(w.shape, secant(f, w, 1, -h, h))


all_entries_moved_at_once.also(lambda f, w, h: secant(f, w, 1, -h, h))


@numerical_gradient.mistake("from-slopes-to-a-gradient")
def steps_cancel(f, w, h):
    """Your second point is w itself: subtracting h only undoes the step up. Subtract 2 * h, or
    start from a fresh copy.
    """
    return secants(f, w, 0, h) / 2


@numerical_gradient.mistake("the-choice-of-h")
def step_scaled_by_entry(f, w, h):
    """You scale the step by the size of the entry. Use h as it is given."""
    steps = zip(axes(w), h * np.maximum(1, np.abs(w)).ravel(), strict=True)
    return np.reshape([secant(f, w, v, -step, step) for v, step in steps], w.shape)


@numerical_gradient.mistake("from-slopes-to-a-gradient")
def whole_rows_moved(f, w, h):
    """You loop over the first axis only, so a whole row moves at once. np.ndindex(w.shape) visits
    every entry.
    """
    slopes = np.zeros(w.shape)
    for j in range(len(w)):
        row = np.zeros(w.shape)
        row[j] = 1
        slopes[j] = secant(f, w, row, -h, h)
    return slopes


def right_only_for_floats():
    def f(w):
        return w @ [0.5, 1.25]

    floats, integers = (numerical_gradient(f, np.array([1, 2], kind), 0.1) for kind in (float, int))
    return close(floats, [0.5, 1.25]) and not close(integers, floats)


@numerical_gradient.mistake("central-differences", symptom=right_only_for_floats)
def stored_in_integers(f, w, h):
    """The steps or the slopes are stored in an array of integers, which cuts off their fractions.
    w.copy() and np.zeros_like(w) keep the type of w, so ask for floats.
    """
    return along_each_axis(
        lambda f, w, v, h: (
            (f((w + h * v).astype(w.dtype)) - f((w - h * v).astype(w.dtype))) / (2 * h)
        )
    )(f, w, h)


def gradients(objective, w, h):
    return objective(w)[1], secants(lambda point: objective(point)[0], w, -h, h)


def compared(rule):
    return lambda objective, w, h: rule(*gradients(objective, w, h))


@gradient_error.mistake("comparing-two-gradients")
def error_not_relative(objective, w, h):
    """The distance is not divided by anything, so it depends on the units of the objective."""
    return norm(np.subtract(*gradients(objective, w, h)))


@gradient_error.mistake("comparing-two-gradients")
def wrong_denominator(objective, w, h):
    """The denominator is wrong. Take the norm of each gradient, and then add the two norms."""
    claimed, measured = gradients(objective, w, h)
    return norm(claimed - measured) / norm(claimed + measured)


wrong_denominator.also(compared(lambda g, m: norm(g - m) / norm(g)))
wrong_denominator.also(compared(lambda g, m: norm(g - m) / norm(m)))
wrong_denominator.also(compared(lambda g, m: norm(g - m) / max(norm(g), norm(m))))


@gradient_error.mistake("comparing-two-gradients")
def lengths_compared(objective, w, h):
    """You subtract the norms, so a gradient that points the wrong way can pass. Take the norm of
    the difference.
    """
    claimed, measured = map(norm, gradients(objective, w, h))
    return abs(claimed - measured) / (claimed + measured)


@gradient_error.mistake("comparing-two-gradients")
def wrong_norm(objective, w, h):
    """You use another measure of size. Each norm is the root of the sum of the squares."""
    claimed, measured = gradients(objective, w, h)
    return norm(claimed - measured) ** 2 / (norm(claimed) ** 2 + norm(measured) ** 2)


wrong_norm.also(compared(lambda g, m: abs(g - m).sum() / (abs(g).sum() + abs(m).sum())))
wrong_norm.also(compared(lambda g, m: abs(g - m).max() / (abs(g).max() + abs(m).max())))


@gradient_error.mistake("comparing-two-gradients")
def zero_over_zero(objective, w, h):
    """You divide 0 by 0 when both gradients are zero. They agree, so return 0."""
    return relative_error(*gradients(objective, w, h))


@gradient_error.mistake("comparing-two-gradients")
def one_zero_is_enough(objective, w, h):
    """You return 0 when just one gradient is zero, which is as wrong as a gradient can be. Return
    0 only if both are.
    """
    claimed, measured = gradients(objective, w, h)
    return relative_error(claimed, measured) if claimed.any() and measured.any() else 0.0


one_zero_is_enough.also(compared(lambda g, m: relative_error(g, m) if g.any() else 0.0))
one_zero_is_enough.also(compared(lambda g, m: relative_error(g, m) if m.any() else 0.0))


@gradient_error.mistake("comparing-two-gradients")
def matrix_norm(objective, w, h):
    """For a matrix, np.linalg.norm(g, 2) is the largest singular value. Leave out the 2."""
    claimed, measured = gradients(objective, w, h)
    return norm(claimed - measured, 2) / (norm(claimed, 2) + norm(measured, 2) or 1)


def measured_between(objective, w, start, end):
    return relative_error(objective(w)[1], secants(lambda u: objective(u)[0], w, start, end))


@gradient_error.mistake("central-differences")
def measured_with_other_steps(objective, w, h):
    """Your measured gradient does not step from -h to h. Pass this h to numerical_gradient, and
    make that function pass first.
    """
    return measured_between(objective, w, 0, h)


measured_with_other_steps.also(lambda objective, w, h: measured_between(objective, w, -1e-5, 1e-5))


def blind_only_in_tiny_units():
    w = np.array([1.0])
    ordinary, tiny = (
        gradient_error(partial(cubic_objective, a=0 * w, bug=1.0, unit=unit), w, 1e-4)
        for unit in (1e6, 1e-20)
    )
    return close(ordinary, 1 / 7) and tiny < 0.14


@gradient_error.mistake("comparing-two-gradients", symptom=blind_only_in_tiny_units)
def absolute_threshold(objective, w, h):
    """A small constant in the denominator, or in your test for zero, hides errors in a tiny
    gradient. Treat only an exact zero as special.
    """
    claimed, measured = gradients(objective, w, h)
    return norm(claimed - measured) / (norm(claimed) + norm(measured) + 1e-12)
