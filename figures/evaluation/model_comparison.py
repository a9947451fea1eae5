from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREEN, GREY, RED, Canvas, figure

SPLITS = [2, 5, 10, 20, 40]
RUNS, N_TRAIN, N_TEST = 300, 40, 10


def sample(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Two features and a target, which depends on both alike."""
    first, second, noise = rng.standard_normal((3, *shape, N_TRAIN + N_TEST))
    return np.array([first, second, first + second + noise])


def scores(data: np.ndarray) -> np.ndarray:
    """Minus the test errors of two lines, each fitted on one of the features."""
    (x, x_test), (y, y_test) = (np.split(part, [N_TRAIN], -1) for part in (data[:2], data[2]))
    slope = np.sum(x * y, -1, keepdims=True) / np.sum(x * x, -1, keepdims=True)
    return -np.mean((slope * x_test - y_test) ** 2, -1)


@figure(
    caption="Two equally good models are compared in 300 simulated studies, so every claim that B "
    "is better is a false alarm. With new data for each score, the t test stays near its promised "
    "5%. With re-splits of one data set, more splits make it worse. The correction repairs it.",
    alt="The share of false alarms against the number of scores. It climbs steeply for the t test "
    "on re-splits, and stays near 5% for the t test on new data and for the corrected test.",
)
def draw(canvas: Canvas, code: Any) -> None:
    rng = np.random.default_rng(0)
    fresh = scores(sample(rng, RUNS, SPLITS[-1]))
    orders = rng.random((1, RUNS, SPLITS[-1], N_TRAIN + N_TEST)).argsort()
    resplit = scores(np.take_along_axis(sample(rng, RUNS, 1), orders, -1))
    axes = canvas.subplots()
    for label, style, colour, (A, B), test, sizes in [
        ("t test, re-splits", "s-", RED, resplit, code.paired_t_test, ()),
        ("corrected, re-splits", "^-", GREEN, resplit, code.corrected_t_test, (N_TRAIN, N_TEST)),
        ("t test, new data", "o--", BLUE, fresh, code.paired_t_test, ()),
    ]:
        p = [[test(a[:k], b[:k], *sizes)[1] for a, b in zip(A, B, strict=True)] for k in SPLITS]
        axes.plot(SPLITS, 100 * np.mean(np.array(p) <= 0.05, 1), style, color=colour, label=label)
    axes.axhline(5, color=GREY, linestyle=":")
    axes.set(xlabel="number of scores k", ylabel="false alarms (%)", ylim=(0, 40), xticks=SPLITS)
    axes.legend(loc="upper left")
