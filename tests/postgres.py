"""A PostgreSQL server of the tests' own, in a temporary folder and on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from dealer_assist.floor.server.address import ServerAddress
from dealer_assist.floor.server.connection import connect
from dealer_assist.floor.server.logins import set_up_server

DEBIAN_PROGRAMS = Path("/usr/lib/postgresql")


def programs():
    """The folder that holds `initdb`, or None."""
    found = [*sorted(DEBIAN_PROGRAMS.glob("*/bin/initdb")), shutil.which("initdb")]
    return Path(found[0]).resolve().parent if found[0] else None


class Cluster:
    def __init__(self, root):
        self.root, self.log = root, root / "log"
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        password = secrets.token_hex(8)
        self.superuser = ServerAddress("127.0.0.1", port, "postgres", (), "postgres", password)
        self.owner = replace(self.superuser, login="floor_owner", password=secrets.token_hex(8))

    def run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        user = "postgres" if self.is_root() else None
        command = [programs() / program, "-D", self.root / "data", *arguments]
        subprocess.run(command, user=user, cwd=self.root, check=True, stdout=subprocess.DEVNULL)

    @staticmethod
    def is_root():
        return os.name == "posix" and os.geteuid() == 0

    def new_floor(self):
        """The owner's address for a database that is set up and empty."""
        owner = replace(self.owner, database=f"floor_{secrets.token_hex(4)}")
        set_up_server(owner)
        return owner


@contextmanager
def running_cluster(*, durable=False):
    with tempfile.TemporaryDirectory(prefix="dealer-assist-postgres-") as root:
        cluster = Cluster(Path(root))
        (secret := cluster.root / "password").write_text(cluster.superuser.password)
        if cluster.is_root():
            shutil.chown(root, "postgres")
        cluster.run(
            "initdb", "-U", "postgres", "-A", "scram-sha-256", "-E", "utf8", "--no-sync",
            "--locale=C.UTF-8", f"--pwfile={secret}",
        )  # fmt: skip
        with (cluster.root / "data" / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {cluster.superuser.port}\n"
                f"unix_socket_directories = ''\nfsync = {durable}\nlog_statement = ddl\n"
            )
        cluster.run("pg_ctl", "-l", cluster.log, "start")
        try:
            with connect(cluster.superuser) as server:
                role = "CREATE ROLE floor_owner LOGIN CREATEDB CREATEROLE PASSWORD"
                server.execute(f"{role} '{cluster.owner.password}'")
            yield cluster
        finally:
            cluster.run("pg_ctl", "-m", "immediate", "stop")
