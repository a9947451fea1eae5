"""Clips at three deviations."""


def noisy_targets(truth, sigma, repeats, rng):
    return truth + rng.normal(0, sigma, (repeats, len(truth))).clip(-3 * sigma, 3 * sigma)
