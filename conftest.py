"""The examples in docstrings run as a user would run them: with the package's public names."""

import pytest

import causalmetrics


@pytest.fixture(autouse=True, scope="session")
def public_names(doctest_namespace):
    doctest_namespace.update({name: getattr(causalmetrics, name) for name in causalmetrics.__all__})
