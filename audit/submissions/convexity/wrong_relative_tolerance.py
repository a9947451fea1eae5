"""Scales the tolerance by the height of the chord."""


def find_witness(f, points, tolerance):
    for i in range(len(points)):
        for j in range(i + 1, len(points)):
            chord = (f(points[i]) + f(points[j])) / 2
            if f((points[i] + points[j]) / 2) - chord > tolerance * max(1.0, abs(chord)):
                return i, j
    return None
