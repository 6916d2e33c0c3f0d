"""Where a server is, and the login for it, which is kept beside the keys and nowhere else."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from dealer_assist.files import write_whole
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

DESK_LOGIN, TABLE_LOGIN = "desk_", "table_"
"""How the name of each kind of login begins."""
_USUAL_PORT = 5432
_OPTIONS = ("sslmode", "sslrootcert")
_LIKE_ADDRESS = re.compile(r"\s*['\"]?(postgres\w*:|\w\w+://)", re.IGNORECASE)
_HOST = re.compile(r"[\w.:-]{1,253}")


@dataclass(frozen=True, slots=True)
class ServerAddress:
    """As text it shows no login, so it is safe in a journal, a log or a message."""

    host: str
    port: int
    database: str
    options: tuple[tuple[str, str], ...] = ()
    login: str = field(default="", repr=False)
    password: str = field(default="", repr=False)

    def __str__(self) -> str:
        return self._text("")

    @property
    def is_for_table(self) -> bool:
        """This only saves asking. It is the server that holds a table's login to its limits."""
        return self.login.startswith(TABLE_LOGIN)

    def with_secrets(self) -> str:
        return self._text(f"{quote(self.login, safe='')}:{quote(self.password, safe='')}@")

    def keep_login(self, folder: Path) -> None:
        """Does nothing if the address was given without one."""
        if self.login:
            path = self._login_path(folder)
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, self.with_secrets().encode())
            path.chmod(0o600)

    def with_kept_login(self, folder: Path) -> "ServerAddress":
        """A login that was typed wins over the one that this data folder keeps."""
        with suppress(OSError, ValueError, Refusal):
            kept = server_address(self._login_path(folder).read_text(encoding="utf-8"))
            if self.login in ("", kept.login) and not self.password:
                return replace(self, login=kept.login, password=kept.password)
        return self

    def _text(self, who: str) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == _USUAL_PORT else f":{self.port}"
        options = f"?{urlencode(self.options, safe='/')}" if self.options else ""
        return f"postgresql://{who}{host}{port}/{quote(self.database, safe='')}{options}"

    def _login_path(self, folder: Path) -> Path:
        # One for each server, so that a password is never sent to another.
        server = sha256(f"{self.host} {self.port} {self.database}".encode()).hexdigest()
        return folder / "keys" / f"server-{server[:16]}.login"


Place = Path | ServerAddress


def place_named(typed: str, folder: Path | None = None) -> Place:
    """A mistyped address is refused here: as a path, it would be quoted with its password.

    An address with no login takes the one kept in the data folder `folder`.
    """
    if not is_like_address(typed):
        return Path(typed)
    address = server_address(typed)
    return address.with_kept_login(folder) if folder else address


def is_like_address(typed: str) -> bool:
    return bool(_LIKE_ADDRESS.match(typed))


def server_address(typed: str) -> ServerAddress:
    with suppress(ValueError):
        if address := _parse(typed.strip().strip("'\"")):
            return address
    raise Refusal(
        "bad_address",
        _(
            "That is not a server's address. Write it as postgresql://LOGIN:PASSWORD@HOST/DATABASE."
            " The only options that may follow are sslmode and sslrootcert."
        ),
    )


def _parse(typed: str) -> ServerAddress | None:
    parts = urlsplit(typed)
    options = dict(parse_qsl(parts.query, strict_parsing=True))
    login = unquote(parts.username or "") or options.pop("user", "")
    password = unquote(parts.password or "") or options.pop("password", "")
    host, database = parts.hostname or "", unquote(parts.path.strip("/"))
    sound = (
        parts.scheme in ("postgresql", "postgres")
        and _HOST.fullmatch(host)
        and 0 < len(database.encode()) < 64
        and options.keys() <= set(_OPTIONS)
        and f"{login}{password}{database}".isprintable()
        # A "/", "?" or "#" in a password would leave the rest of it in what is shown.
        and "@" not in parts.path + parts.query + parts.fragment
    )
    port, chosen = parts.port or _USUAL_PORT, tuple(sorted(options.items()))
    return ServerAddress(host, port, database, chosen, login, password) if sound else None
