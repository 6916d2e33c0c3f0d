"""A connection to the server, made when it is needed and made again after a failure."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from dealer_assist.floor.server.address import ServerAddress
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

if TYPE_CHECKING:
    import psycopg

_CONNECT_SECONDS = 3
_NOT_ALLOWED, _NO_SCHEMA = "42501", "3F000"
_SETTINGS: dict[str, Any] = {
    "connect_timeout": _CONNECT_SECONDS,
    "options": "-c statement_timeout=30s",
    "client_encoding": "utf8",
    # Without these, a pulled cable would hold a thread for hours.
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}


def connect(address: ServerAddress) -> "psycopg.Connection[Any]":
    import psycopg

    settings: dict[str, Any] = dict(address.options) | _SETTINGS
    return psycopg.connect(
        host=address.host,
        port=address.port,
        dbname=address.database,
        user=address.login or None,
        password=address.password or None,
        autocommit=True,
        **settings,
    )


@contextmanager
def as_refusals(address: ServerAddress) -> Iterator[None]:
    """The driver's errors hold the connection, and so the password: only their words go on."""
    import psycopg

    try:
        yield
    except psycopg.Error as error:
        said = error.diag.message_primary or str(error).partition("\n")[0]
        cause = said.rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
        if error.sqlstate == _NOT_ALLOWED:
            message = _("The server {server} does not allow this login to do that ({cause}).")
        elif error.sqlstate == _NO_SCHEMA or isinstance(error, psycopg.errors.UndefinedTable):
            message = _("{server} holds no floor. Run “dealer-assist server set-up” on it first.")
        else:
            message = _("The server {server} cannot be used ({cause}).")
        raise Refusal("no_share", message.format(server=address, cause=cause)) from None


class ServerConnection:
    """Each statement is a transaction of its own, so a client that stalls holds no lock."""

    def __init__(self, address: ServerAddress) -> None:
        self._open: psycopg.Connection[Any] | None = None
        self._address = address

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with as_refusals(self._address):
            if self._open is None or self._open.closed:
                self._open = connect(self._address)
            return self._open.execute(sql, parameters, binary=True).fetchall()

    def close(self) -> None:
        if self._open:
            self._open.close()
