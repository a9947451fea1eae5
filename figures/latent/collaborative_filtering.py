from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, Slider, figure


@figure(
    caption="Noisy ratings made from two tastes, with some hidden. Leaving the gaps out of the "
    "objective predicts them well, until too few ratings remain. Filling them with zeros pulls the "
    "predictions towards zero, and more so the more gaps there are.",
    alt="Left: a table of ratings with holes. Right: predicted against hidden ratings, with "
    "circles along the diagonal and crosses on a flatter line.",
    slider=Slider("share hidden", [0.2, 0.4, 0.6, 0.8, 0.9], 0.6),
)
def draw(canvas: Canvas, code: Any, share: float) -> None:
    rng = np.random.default_rng(1)
    truth = rng.normal(size=(40, 2)) @ rng.normal(size=(2, 30)) + rng.normal(0, 0.2, (40, 30))
    hidden = rng.random(truth.shape) < share
    X = np.where(hidden, np.nan, truth)
    left, right = canvas.subplots(1, 2, width_ratios=[2, 3])
    left.imshow(X, vmin=-2, vmax=2, interpolation="nearest")
    left.set(xlabel="item", ylabel="user")
    shown = rng.choice(np.flatnonzero(hidden), 100, replace=False)
    fits = [(X, "o", BLUE, "gaps left out"), (np.nan_to_num(X), "x", ORANGE, "gaps set to 0")]
    for table, marker, colour, label in fits:
        Z, W, a, b = code.fit_ratings(table, 2, 0.5, rng)
        predicted = (a[:, None] + b + Z @ W).flat[shown]
        right.plot(truth.flat[shown], predicted, marker, color=colour, markersize=4, label=label)
    right.axline((0, 0), slope=1, color=GREY, linewidth=1)
    right.set(xlabel="hidden rating", ylabel="prediction", xlim=(-4, 4), ylim=(-4, 4))
    right.legend(loc="upper left")
