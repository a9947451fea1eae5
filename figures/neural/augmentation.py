from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes, load_digits

from mlkata.figure import BLUE, GREY, ORANGE, Canvas, figure


@figure(
    caption="Left: a shifted or noisy 3 is still a 3, but a flipped one is not. Right: weights "
    "for three diabetes features. Least squares on symmetric copies lies exactly on the "
    "ridge path with lam = n sigma², and least squares on 20 noisy copies scatters round it.",
    alt="Left: four small pictures of a digit. Right: three curves of weight against sigma, with "
    "circles on them and crosses near them.",
)
def draw(canvas: Canvas, code: Any) -> None:
    panels = canvas.subplot_mosaic("abe;cde", width_ratios=[1, 1, 3])
    digit, rng = load_digits().images[301:302] / 16, np.random.default_rng(0)
    pictures = {
        "original": digit,
        "shifted": code.shift_images(digit, 0, -1),
        "noisy": code.noisy_copies(digit.reshape(1, 64), np.array([3]), 1, 0.12, rng)[0],
        "flipped": code.flip_images(digit),
    }
    for key, (title, picture) in zip("abcd", pictures.items(), strict=True):
        panels[key].imshow(np.reshape(picture, (8, 8)), vmin=0, vmax=1)
        panels[key].set(title=title, xticks=[], yticks=[])
    X, y = load_diabetes(return_X_y=True)
    X, y = (X / X.std(axis=0))[:60, [2, 3, 8]], ((y - y.mean()) / y.std())[:60]
    fine, sigmas = np.linspace(0, 3, 60), np.linspace(0, 3, 7)
    ridge = [np.linalg.solve(X.T @ X + 60 * s**2 * np.eye(3), X.T @ y) for s in fine]
    exact = [np.linalg.lstsq(*code.symmetric_copies(X, y, s))[0] for s in sigmas]
    noisy = [np.linalg.lstsq(*code.noisy_copies(X, y, 20, s, *rng.spawn(1)))[0] for s in sigmas]
    axes = panels["e"]
    lines = [
        axes.plot(fine, ridge, color=GREY)[0],
        axes.plot(sigmas, exact, "o", color=BLUE)[0],
        axes.plot(sigmas, noisy, "x", color=ORANGE)[0],
    ]
    axes.set(xlabel="sigma", ylabel="weight")
    axes.legend(lines, ["ridge", "symmetric copies", "noisy copies"])
