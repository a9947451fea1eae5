"""Tests of the law of random samples, which ignore how and in what order they were drawn."""

from collections import Counter
from itertools import product

import numpy as np

from mlkata.kit import expect

#: The chance that one test of frequencies rejects a right sampler.
FALSE_ALARM = 1e-11


def is_plausible(count, trials, chance, false_alarm=FALSE_ALARM):
    """Chernoff: a binomial count is this far out with probability at most 2 exp(-surprise)."""
    pairs = [(count, trials * chance), (trials - count, trials * (1 - chance))]
    surprise = sum(seen * np.log(seen / expected) for seen, expected in pairs if seen)
    return surprise <= np.log(2 / false_alarm)


def expect_frequencies(outcomes, law, subject):
    """Independent outcomes occur as often as `law`, a dict of probabilities, says."""
    counts, trials = Counter(outcomes), len(outcomes)
    for outcome, chance in law.items():
        event = f"{subject} is {outcome}"
        _expect_count(counts[outcome], trials, chance, event, FALSE_ALARM / len(law))


def expect_chance(happened, chance, event):
    """Independent events, given as booleans, happen with this probability."""
    _expect_count(sum(happened), len(happened), chance, event, FALSE_ALARM)


def _expect_count(count, trials, chance, event, false_alarm):
    side = "often" if count > trials * chance else "seldom"
    expect(
        is_plausible(count, trials, chance, false_alarm),
        f"Over {trials} draws, {event} far too {side} for it to be chance.",
        times_seen=count,
        expected_about=round(trials * chance),
    )


def unordered(sample):
    return tuple(sorted(np.asarray(sample).tolist()))


def bootstrap_law(n):
    """The probability of each sorted sample, by enumerating all n^n sequences of draws."""
    counts = Counter(unordered(draws) for draws in product(range(n), repeat=n))
    return {sample: count / n**n for sample, count in counts.items()}


def expect_bootstrap_law(samples, n):
    expect_frequencies([unordered(s) for s in samples], bootstrap_law(n), "the sorted sample")


def expect_independent_samples(samples, n):
    """Neighbouring samples are alike as often as chance has it."""
    found = [unordered(sample) for sample in samples]
    alike = [first == second for first, second in zip(found[::2], found[1::2], strict=False)]
    chance = sum(p**2 for p in bootstrap_law(n).values())
    expect_chance(alike, chance, "a sample equals the next")


def expect_every_row_drawn(samples, n):
    """Give it 35 samples or more: a row is then missed with probability under exp(-35)."""
    totals = np.bincount(np.concatenate(samples), minlength=n)
    expect(totals > 0, "Some rows are never drawn.", never_drawn=np.flatnonzero(totals == 0))
    # For n >= 20 all the totals agree with probability under 1e-20.
    summary = "Every row is drawn equally often in total, so the samples depend on each other."
    expect(np.ptp(totals) > 0, summary, times_each_row_is_drawn=int(totals[0]))
