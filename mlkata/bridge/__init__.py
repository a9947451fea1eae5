"""The checks' side of the boundary: starts learner code, calls it and keeps it within limits."""
