"""What the server's owner does: making the database, and giving each terminal its login."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources import files
from typing import Any, NamedTuple

import psycopg
from psycopg.sql import SQL, Identifier

from dealer_assist.floor.server.address import DESK_LOGIN, TABLE_LOGIN, ServerAddress
from dealer_assist.floor.server.connection import as_refusals, connect
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _


class TerminalLogin(NamedTuple):
    terminal: str
    is_desk: bool
    login: str


def set_up_server(owner: ServerAddress) -> None:
    """Make the database if it is not there. Doing this again loses nothing."""
    database = Identifier(owner.database)
    with as_refusals(owner), connect(replace(owner, database="postgres")) as server:
        sql = "SELECT 1 FROM pg_database WHERE datname = %s"
        if not server.execute(sql, [owner.database]).rowcount:
            create = SQL("CREATE DATABASE {} ENCODING utf8 TEMPLATE template0")
            server.execute(create.format(database))
    with _as_owner(owner) as server:
        server.execute(SQL("REVOKE ALL ON DATABASE {} FROM PUBLIC").format(database))
        server.execute(files(__package__).joinpath("schema.sql").read_bytes())


def terminal_logins(owner: ServerAddress) -> list[TerminalLogin]:
    with _as_owner(owner) as server:
        sql = "SELECT terminal, is_desk, login FROM floor.logins ORDER BY NOT is_desk, terminal"
        return [TerminalLogin(*row) for row in server.execute(sql)]


def add_login(owner: ServerAddress, terminal: str, *, is_desk: bool) -> ServerAddress:
    """Return the address for that terminal. Its password is shown this once."""
    login = (DESK_LOGIN if is_desk else TABLE_LOGIN) + secrets.token_hex(4)
    password = secrets.token_hex(16)
    with _as_owner(owner) as server:
        sql = "INSERT INTO floor.logins VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"
        if not server.execute(sql, [login, terminal, is_desk]).rowcount:
            message = _("{terminal} already has a login. To replace it, remove it first.")
            raise Refusal("name_taken", message.format(terminal=terminal))
        # Hashed here, so that the password cannot reach the server's log.
        hashed = server.pgconn.encrypt_password(password.encode(), login.encode(), b"scram-sha-256")
        statements = SQL(
            "CREATE ROLE {login} LOGIN PASSWORD {hashed};"
            "GRANT CONNECT ON DATABASE {database} TO {login};"
            "GRANT USAGE ON SCHEMA floor TO {login}"
        )
        database = Identifier(owner.database)
        server.execute(
            statements.format(login=Identifier(login), hashed=hashed.decode(), database=database)
        )
    return replace(owner, login=login, password=password)


def remove_login(owner: ServerAddress, terminal: str) -> None:
    """What the terminal has sent stays. A connection that it has open can do no more."""
    with _as_owner(owner) as server:
        sql = "DELETE FROM floor.logins WHERE lower(terminal) = lower(%s) RETURNING login"
        found = server.execute(sql, [terminal]).fetchone()
        if found is None:
            message = _("No terminal called {terminal} has a login.")
            raise Refusal("no_login", message.format(terminal=terminal))
        statements = SQL(
            "REVOKE ALL ON SCHEMA floor FROM {login};"
            "REVOKE ALL ON DATABASE {database} FROM {login};"
            "DROP ROLE {login}"
        )
        server.execute(
            statements.format(login=Identifier(found[0]), database=Identifier(owner.database))
        )


@contextmanager
def _as_owner(owner: ServerAddress) -> Iterator[psycopg.Connection[Any]]:
    with as_refusals(owner), connect(owner) as server, server.transaction():
        yield server
