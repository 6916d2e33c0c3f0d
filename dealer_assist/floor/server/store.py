"""The share's files, as rows on a server. `schema.sql` decides what each login may do."""

from dataclasses import dataclass, field

from dealer_assist.floor.segment import LARGEST_BYTES, IncompleteFile
from dealer_assist.floor.server.address import ServerAddress
from dealer_assist.floor.server.connection import ServerConnection
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import JournalKind, JournalOpened
from dealer_assist.text import _

_ONE_FILE = "FROM floor.files WHERE folder = %s AND name = %s"


@dataclass(slots=True)
class ServerStore:
    place: ServerAddress
    connection: ServerConnection = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self.connection = ServerConnection(self.place)

    def check_present(self) -> None:
        try:
            self.connection.rows("SELECT 1 FROM floor.logins LIMIT 1")
        except Refusal:
            if self.place.login:
                raise
            message = _(
                "This machine has no login for {server}. Enter the whole address, as "
                "“dealer-assist server add” printed it."
            )
            raise Refusal("no_share", message.format(server=self.place)) from None

    def names(self, folder: str) -> list[str]:
        sql = "SELECT array_agg(name) FROM floor.files WHERE folder = %s"
        return self.connection.rows(sql, [folder])[0][0] or []

    def has(self, path: str) -> bool:
        return bool(self.connection.rows(f"SELECT 1 {_ONE_FILE}", _parts(path)))

    def read(self, path: str) -> bytes:
        sql = f"SELECT substr(content, 1, {LARGEST_BYTES}) {_ONE_FILE} AND content IS NOT NULL"
        for (content,) in self.connection.rows(sql, _parts(path)):
            return bytes(content)
        raise IncompleteFile

    def write(self, path: str, content: bytes, journal: JournalOpened | None = None) -> None:
        table = journal.name if journal and journal.kind is JournalKind.TABLE else None
        self.connection.rows("SELECT floor.put(%s, %s, %s)", [path, content, table])

    def remove(self, path: str) -> None:
        self.connection.rows("SELECT floor.remove(%s)", [path])

    def close(self) -> None:
        self.connection.close()


def _parts(path: str) -> tuple[str, str]:
    return path.rpartition("/")[::2]
