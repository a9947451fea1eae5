import numpy as np
from scipy import linalg


def polynomial_basis(x, degree):
    return np.array([[float(value) ** j for j in range(degree + 1)] for value in x])


def fit_polynomial(x, y, degree):
    Q, R, order = linalg.qr(polynomial_basis(x, degree), mode="economic", pivoting=True)
    w = np.empty(degree + 1)
    w[order] = linalg.solve_triangular(R, Q.T @ y)
    return w


def predict_polynomial(w, x_new):
    total = 0.0
    for weight in reversed(w):
        total = total * x_new + weight
    return total
