"""Times mlkata beside its alternatives. docs/reference/measurements.md has the results."""
