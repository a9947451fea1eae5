from typing import Any

import numpy as np
from sklearn.datasets import load_digits

from mlkata.figure import BLUE, ORANGE, Canvas, figure


def errors_and_labels(code: Any, X: np.ndarray, y: np.ndarray, momentum: float) -> Any:
    """The error on the held-out images before each step, and their labels at the end."""
    errors = []

    def predict(layers: Any) -> np.ndarray:
        (W, b), (V, c) = layers
        return (np.maximum(X[1200:] @ W.T + b, 0) @ V.T + c).argmax(axis=1)

    def gradient(layers: Any, X_batch: np.ndarray, y_batch: np.ndarray, masks: Any) -> Any:
        errors.append(np.mean(predict(layers) != y[1200:]))
        (W, b), (V, c) = layers
        Z = np.maximum(X_batch @ W.T + b, 0) * masks[0]
        scores = Z @ V.T + c
        P = np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
        G = (P - np.eye(10)[y_batch]) / len(y_batch)
        H = G @ V * masks[0] * (Z > 0)
        return [(H.T @ X_batch, H.sum(axis=0)), (G.T @ Z, G.sum(axis=0))]

    settings = [64, 48, 10], 12, 50, 0.1, momentum, 1e-4, 0.1, np.random.default_rng(0)
    return errors, predict(code.train_network(gradient, X[:1200], y[:1200], *settings))


@figure(
    caption="A network with 48 hidden units learns from 1,200 images of digits. Left: its error on "
    "597 other images falls much faster with momentum, at the same step size. Right: some of those "
    "images, with the labels that it gives them.",
    alt="Left: two falling curves, of which the one with momentum is lower. Right: twelve "
    "handwritten digits, each under its predicted label.",
)
def draw(canvas: Canvas, code: Any) -> None:
    X, y = load_digits(return_X_y=True)
    order = np.random.default_rng(0).permutation(len(y))
    X, y = X[order] / 16, y[order]
    grid = canvas.add_gridspec(3, 5, width_ratios=[6, 1, 1, 1, 1])
    curves = canvas.add_subplot(grid[:, 0])
    for momentum, colour, dash in [(0.0, ORANGE, "--"), (0.9, BLUE, "-")]:
        errors, labels = errors_and_labels(code, X, y, momentum)
        epochs = np.linspace(0, 12, len(errors), endpoint=False)
        curves.plot(epochs, errors, dash, color=colour, label=f"momentum {momentum:g}")
    curves.set(xlabel="epoch", ylabel="error on new images", ylim=(0, 0.5))
    curves.legend()
    for number in range(12):
        axes = canvas.add_subplot(grid[number // 4, 1 + number % 4])
        axes.imshow(X[1200 + number].reshape(8, 8), cmap="gray_r", interpolation="nearest")
        axes.set_title(str(labels[number]))
        axes.set_axis_off()
