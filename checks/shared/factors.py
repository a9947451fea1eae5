"""Inputs and claims for models that approximate X by a product ZW."""

import numpy as np

from mlkata.kit import Floats, Number, Parts, expect, expect_gradient, generator


def factor_points(draw):
    """Z, W and X, which have nothing to do with one another."""
    n, d, k = draw.size(1, 5), draw.size(1, 4), draw.size(1, 3)
    return {"Z": draw.array(n, k), "W": draw.array(k, d), "X": draw.array(n, d)}


def factors_of(X, k):
    return Parts(Z=Floats(len(X), k), W=Floats(k, X.shape[1]))


def value_and_gradients(**blocks):
    gradients = {f"gradient_for_{name}": Floats(*block.shape) for name, block in blocks.items()}
    return Parts(value=Number(), gradients=Parts(**gradients))


def half_square(A):
    return np.linalg.norm(A) ** 2 / 2


def expect_gradients(objective, **blocks):
    """Each gradient of `objective(**blocks)` is the slope of its value in that block."""
    for position, (name, block) in enumerate(blocks.items()):

        def in_one_block(point, position=position, name=name):
            value, gradients = objective(**{**blocks, name: point})
            return value, gradients[position]

        expect_gradient(in_one_block, block, f"gradient for {name}")


def expect_above_chord(first, second, between):
    expect(
        between > (first + second) / 2 + 1e-9,
        "The last point is half-way between the others, and its value should be above their mean.",
        your_values_at_the_ends=[first, second],
        your_value_half_way=between,
    )


def best_restart(fit, rng, error, allowed, tries=8):
    """The first fit whose error is allowed, or else the last of several.

    A right method can end in a poor local minimum. If that happens to one start in 20, it happens
    to all of 8 with a probability below 1e-10.
    """
    result = fit(rng)
    for number in range(1, tries):
        if error(*result) <= allowed:
            break
        result = fit(generator(rng.bit_generator.state, number))
    return result


def stationary_fit(fit, rng, value, gains, allowed):
    """A fit for which `gains`, the drop in `value` from refitting each block, are all allowed.

    A fixed number of rounds can end just as a run leaves a plateau. That happens to well under one
    start in 200, so four starts bring a false alarm below 1e-9.
    """
    result = best_restart(fit, rng, lambda *result: max(gains(*result).values()), allowed, tries=4)
    for name, gain in gains(*result).items():
        expect(
            gain <= allowed,
            f"Refitting {name}, with the rest of your result held fixed, lowers the objective.",
            objective_at_yours=value(*result),
            after_the_refit=value(*result) - gain,
            largest_drop_allowed=allowed,
        )
    return result


def are_all_alike(Z, W):
    """Whether there are several factors, not zero, that only repeat one direction."""
    sizes = np.linalg.svd(Z @ W, compute_uv=False)
    return len(W) > 1 and sizes[1] < 1e-6 * sizes[0] and bool(np.abs(W).max(axis=1).all())
