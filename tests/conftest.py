def pytest_make_parametrize_id(val, argname):
    """A packed file holds the time at which it was made, and parallel workers must agree on names."""
    return argname if isinstance(val, bytes) else None
