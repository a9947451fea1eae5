import numpy as np

from mlkata.figure import Slider, figure


@figure("A line.", "A line.", Slider("n", [3, 5], start=3))
def draw(canvas, code, n):
    canvas.subplots().plot(code.double(np.arange(float(n))))
