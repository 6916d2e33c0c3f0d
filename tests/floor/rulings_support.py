"""Desks on one floor, and what a manager does at them."""

from contextlib import closing

from dealer_assist.floor.collecting import collect
from dealer_assist.floor.findings import floor_findings
from dealer_assist.floor.publishing import Publisher
from dealer_assist.floor.share import share_at
from dealer_assist.floor.sources import find_source
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services import disputes
from dealer_assist.services.authority import choose_ruling_desk, why_only_reads
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.floor.tables import accept_waiting, review_finding
from dealer_assist.services.opening import open_desk_station
from dealer_assist.services.permissions import Permission
from tests.support import login, run


class Manager:
    """Mara, signed in at the desk in `folder`."""

    def __init__(self, station):
        self.station, self.folder, self.id = station, station.folder, station.journal.id
        station.sign_in(login("Mara"), Permission.MANAGE)

    @staticmethod
    def at(folder, clock, closer):
        return Manager(closer(open_desk_station(folder, clock)))

    def _with_records(self, action, *arguments, **options):
        with Records(self.folder) as records:
            return action(self.station, records, *arguments, **options)

    def publish(self, share):
        with closing(Publisher(self.station.journal.path, share_at(share))) as publisher:
            publisher.poll()

    def collect(self, source, accept=True):
        assert not collect(self.folder, [find_source(source)]).problems
        if accept:
            assert not accept_waiting(self.station)[1]

    def dispute(self, hand, player="Ann"):
        return self._with_records(disputes.open_dispute, hand, player=player, claim="Misdealt")

    def rule(self, number, ruling=Ruling.VOID, amount=None, **options):
        """Return what moves to the player."""
        ruled = self._with_records(disputes.rule, number, ruling, "Seen", amount, **options)
        return ruled.adjustment

    def void(self, hand):
        return self.rule(self.dispute(hand))

    def note(self, number, text):
        self._with_records(disputes.add_note, number, text)

    def attach(self, number, path):
        with Records(self.folder) as records:
            attaching = disputes.Attaching(self.station, records, number, path)
            attaching.record(attaching.copy())

    def put_right(self, hand):
        with Records(self.folder) as records:
            resolve_difference(self.station, records.journals, hand, put_right=True, note="Paid")

    def choose(self, desk):
        self._with_records(choose_ruling_desk, desk.id)

    @property
    def rules(self):
        return not self._with_records(why_only_reads)

    def ask(self, question):
        with Records(self.folder) as records:
            return question(Cases(records.journals))

    def owed(self):
        return [-difference.unresolved for difference in self.ask(Cases.open_differences)]

    def findings(self):
        with Records(self.folder) as records:
            return floor_findings(records, self.station.clock())

    def troubles(self):
        return [finding.kind.value for finding in self.findings()]

    def review_all(self):
        for finding in self.findings():
            review_finding(self.station, finding, "Looked into")


def verdict(folder):
    result = run("verify", "--data", folder)
    return result.exit_code, " ".join(result.output.split())
