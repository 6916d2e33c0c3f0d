"""The small floor of `floor_support`, joined by a server."""

from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from dealer_assist.floor.notices import post_notice
from dealer_assist.floor.publishing import Publisher
from dealer_assist.floor.server.logins import add_login
from dealer_assist.floor.share import share_of
from dealer_assist.services import configure, opening
from dealer_assist.services.floor.joining import join_floor, read_floor
from dealer_assist.services.permissions import Permission
from tests.floor_support import Floor
from tests.support import login


class ServerFloor(Floor):
    def __init__(self, root, clock, stack, owner):
        super().__init__(root, clock, stack)
        self.owner = owner
        self.address = self.use_server(self.desk, "Main desk")

    def use_server(self, station, name=None):
        """Give it a login, and enter that in its settings."""
        name, is_desk = name or station.journal.name, station.journal.is_desk
        address = add_login(self.owner, name, is_desk=is_desk)
        terminal = replace(station.terminal, server=address.with_secrets())
        configure.save_terminal(station, terminal, login("Mara"))
        return address

    def send(self, station):
        """What its open window would publish."""
        with closing(share_of(station.terminal, station.folder)) as share:
            with closing(Publisher(station.journal.path, share)) as publisher:
                publisher.poll()
            if station.journal.is_desk:
                post_notice(share, station.journal, station.journal.key)

    def second_desk(self):
        self.send(self.desk)
        address, folder = add_login(self.owner, "Pit desk", is_desk=True), self.root / "pit"
        join_floor(folder, read_floor(address), None, login("Mara"), self.clock)
        desk = self.closing(opening.open_desk_station(folder, self.clock))
        desk.sign_in(login("Mara"), Permission.MANAGE)
        self.send(desk)
        return desk


@pytest.fixture(name="served")
def served_fixture(tmp_path, clock, owner):
    with ExitStack() as stack:
        yield ServerFloor(tmp_path, clock, stack, owner)
