"""Runs an exercise's checks against some code, and explains the first failure of each function."""
