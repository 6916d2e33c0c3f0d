from tests.floor_support import floor_fixture  # noqa: F401
