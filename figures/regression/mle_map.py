from typing import Any

import numpy as np

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, Slider, figure


@figure(
    caption="One weight, observed once with Gaussian noise. Both deviations and the scale are 1. "
    "The Gaussian prior moves the peak halfway to 0, as ridge does. The Laplace prior moves it by "
    "1 but not past 0, as the lasso does.",
    alt="Two panels, each with a prior, a likelihood and a posterior. The Gaussian posterior is a "
    "bell between the other two. The Laplace posterior has a corner at zero.",
    slider=Slider("observed y", [0, 0.4, 0.8, 1.2, 1.6, 2, 3], start=0.8),
)
def draw(canvas: Canvas, code: Any, observed: float) -> None:
    grid, X, y = np.linspace(-3, 5, 81), np.ones((1, 1)), np.array([float(observed)])
    likelihood = np.exp([-code.gaussian_nll(w, X, y, 1.0) for w in grid[:, None]])
    priors = {"Gaussian": code.gaussian_log_prior, "Laplace": code.laplace_log_prior}
    panels = canvas.subplots(1, 2, sharey=True)
    for axes, (name, log_prior) in zip(panels, priors.items(), strict=True):
        prior = np.exp([log_prior(w, 1.0) for w in grid[:, None]])
        posterior = prior * likelihood / np.trapezoid(prior * likelihood, grid)
        peak = posterior.argmax()
        axes.plot(grid, prior, color=GREY, linestyle=":", label="prior")
        axes.plot(grid, likelihood, color=ORANGE, linestyle="--", label="likelihood")
        axes.plot(grid, posterior, "o-", markevery=[peak], color=BLUE, label="posterior")
        axes.set(title=f"{name} prior: MAP = {grid[peak]:.1f}", xlabel="w", ylim=(0, 0.85))
    panels[0].set(ylabel="density")
    panels[0].legend(loc="upper right")
