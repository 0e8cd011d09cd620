"""Marks single cases of a parametrized test as slow."""

import pytest


def slow(*values):
    """Returns a case, with one value for each parameter, that runs only with --slow."""
    return pytest.param(*values, marks=pytest.mark.slow)


def slow_except(cases, *quick):
    """Returns all the cases of a test with one parameter. Only the quick ones run without --slow."""
    cases = list(cases)
    assert all(case in cases for case in quick)
    return [case if case in quick else slow(case) for case in cases]
