from typing import Any

import numpy as np
from sklearn.datasets import load_digits, load_iris

from mlkata.figure import COLOURS, MARKERS, Canvas, figure


@figure(
    caption="Left: Gaussian naive Bayes on three kinds of iris, shaded where one kind has a "
    "posterior above 0.5, and darker above 0.9. Right: Bernoulli naive Bayes, trained on 100 "
    "pictures of digits and scored on 300 others. Too little smoothing makes it sure of wrong "
    "answers, and too much drowns the counts.",
    alt="Three groups of points in shaded regions, beside a curve that falls and then rises.",
)
def draw(canvas: Canvas, code: Any) -> None:
    regions, smoothing = canvas.subplots(1, 2)
    flowers, y = load_iris(return_X_y=True)
    X = flowers[:, :2]
    across, up = np.meshgrid(np.linspace(4, 8.2, 50), np.linspace(1.8, 4.6, 50))
    grid = np.column_stack([across.ravel(), up.ravel()])
    posterior = np.exp(code.gaussian_log_posterior(X, y, grid))
    for c in range(3):
        for level in (0.5, 0.9):
            heights = posterior[:, c].reshape(across.shape)
            regions.contourf(across, up, heights, [level, 2], colors=[COLOURS[c]], alpha=0.15)
        regions.plot(*X[y == c].T, MARKERS[c], color=COLOURS[c], markersize=3)
    regions.set(xlabel="sepal length", ylabel="sepal width")

    ink, y = load_digits(return_X_y=True)
    X, alphas = 1.0 * (ink > 7), np.logspace(-4, 3, 15)
    logs = [code.bernoulli_log_posterior(X[:100], y[:100], X[100:400], a) for a in alphas]
    smoothing.semilogx(alphas, [-each[np.arange(300), y[100:400]].mean() for each in logs], "o-")
    smoothing.set(xlabel="alpha", ylabel="mean of -log p(true digit)", ylim=(0, None))
