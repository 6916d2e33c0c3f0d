from tests.server_support import served_fixture  # noqa: F401
