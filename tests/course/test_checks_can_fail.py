"""A check that no wrong answer fails proves nothing."""

import numpy as np

from mlkata.bridge.code import LocalCode
from mlkata.judge import suite
from mlkata.judge.search import first_failure
from mlkata.kit.calls import Attempt
from mlkata.reference import reference
from tests.support import COURSE


def noisy(values, rng):
    return values + rng.standard_normal(values.shape) * (np.abs(values).max(initial=0) + 1)


def shuffled(values, rng):
    return rng.permutation(values.ravel()).reshape(values.shape)


DISTORTIONS = [
    lambda values, rng: noisy(values, rng) if values.dtype.kind == "f" else shuffled(values, rng),
    lambda values, rng: np.zeros_like(values),
    lambda values, rng: ~values if values.dtype.kind == "b" else -values,
    lambda values, rng: np.ones_like(values),
    lambda values, rng: values + rng.integers(0, 2, values.shape).astype(values.dtype),
]


def distorted(value, distort, rng):
    if callable(value):
        return lambda *args: distorted(value(*args), distort, rng)
    if isinstance(value, list | tuple):
        return [distorted(item, distort, rng) for item in value]
    if isinstance(value, dict):
        return {key: distorted(item, distort, rng) for key, item in value.items()}
    return distort(np.asarray(value), rng) if np.asarray(value).dtype.kind in "biuf" else value


def test_each_claim_rejects_some_wrong_answer(exercise):
    solution, rng = reference(COURSE, exercise), np.random.default_rng(0)
    never_fail = []
    for function in suite.functions(COURSE, exercise):
        wrong = [distorted(getattr(solution, function.name), each, rng) for each in DISTORTIONS]
        wrong += [version for mistake in suite.catalogue(function) for version in mistake.versions]
        attempts = [Attempt(LocalCode(**{function.name: version})) for version in wrong]
        for check in function.claims:
            found = (first_failure(check, attempt, seed=0) for attempt in attempts)
            if not any(each and not each.failure.fault for each in found):
                never_fail.append(check.name)
    assert not never_fail
