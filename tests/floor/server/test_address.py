import os
import stat
from pathlib import Path

import pytest

from dealer_assist.floor.server.address import place_named, server_address
from dealer_assist.game.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("postgresql://me:s3cret@pit/floor", "postgresql://pit/floor"),
        (' "postgres://me:s3cret@PIT:5432/floor"\n', "postgresql://pit/floor"),
        ("postgresql://me:s3%63ret@[::1]:6000/floor/", "postgresql://[::1]:6000/floor"),
        (
            "postgresql://pit/floor?user=me&password=s3cret&sslmode=require",
            "postgresql://pit/floor?sslmode=require",
        ),
    ],
)
def test_an_address_is_shown_without_its_login(typed, shown):
    address = place_named(typed)
    assert (str(address), address.login, address.password) == (shown, "me", "s3cret")
    assert "s3cret" not in repr(address)
    assert server_address(address.with_secrets()) == address


@pytest.mark.parametrize(
    "typed",
    [
        "postgresql://me:s3cret@pit",
        "postgresql:/me:s3cret@pit/floor",
        "postgress://me:s3cret@pit/floor",
        "mysql://me:s3cret@pit/floor",
        "postgresql://me:12/s3cret@pit/floor",
        "postgresql://me:12#s3cret@pit/floor",
        "postgresql://me:s3cret/floor",
        "postgresql://me:s3cret@pit:99999/floor",
        "postgresql://me:s3cret%00@pit/floor",
        "postgresql://pit/floor?sslpassword=s3cret",
    ],
)
def test_a_mistyped_address_is_refused_and_not_quoted(typed):
    with pytest.raises(Refusal, match="Write it as postgresql://") as refused:
        place_named(typed)
    assert "s3cret" not in str(refused.value)


@pytest.mark.parametrize("typed", ["share", "C://share", r"\\pit\share", "/mnt/postgresql"])
def test_anything_else_is_a_path(typed):
    assert place_named(typed) == Path(typed)


def test_a_kept_login_is_private_and_goes_only_to_its_own_server(tmp_path):
    address = server_address("postgresql://me:s3cret@pit/floor")
    address.keep_login(tmp_path)
    [kept] = (tmp_path / "keys").iterdir()
    assert os.name == "nt" or stat.S_IMODE(kept.stat().st_mode) == 0o600
    assert place_named("postgresql://pit/floor", tmp_path) == address
    assert place_named("postgresql://other/floor", tmp_path).password == ""
    assert place_named("postgresql://you@pit/floor", tmp_path).password == ""
