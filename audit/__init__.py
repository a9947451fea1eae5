"""Measures the checks themselves. docs/reference/measurements.md has the method and results."""
