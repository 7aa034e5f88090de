from tests.faults.conftest import fast_group, world  # noqa: F401
