import numpy as np


def polynomial_basis(x, degree):
    rows = []
    for value in x:
        rows.append([float(value) ** power for power in range(degree + 1)])
    return rows


def fit_polynomial(x, y, degree):
    Q, R = np.linalg.qr(polynomial_basis(x, degree))
    w = [0.0] * (degree + 1)
    for j in range(degree, -1, -1):
        w[j] = (Q[:, j].dot(y) - R[j].dot(w)) / R[j][j]
    return w


def predict_polynomial(w, x_new):
    # Horner's rule.
    predictions = []
    for value in x_new:
        total = 0.0
        for weight in reversed(w):
            total = total * value + weight
        predictions.append(total)
    return predictions
