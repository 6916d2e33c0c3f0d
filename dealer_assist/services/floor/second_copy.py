"""Getting a decision off the desk's own disk before anyone is told to move chips."""

from contextlib import closing, suppress

from dealer_assist.background.threads import in_thread
from dealer_assist.floor.publishing import send_rest
from dealer_assist.floor.share import share_of
from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress
from dealer_assist.services.floor.turns import PATIENCE_SECONDS
from dealer_assist.services.station import Station
from dealer_assist.text import _


def send_decision(station: Station) -> str:
    """Publish the desk's journal now. Return a warning if it has a share, and that fails."""
    if (share := share_of(station.terminal, station.folder)) is None:
        return ""
    path = station.journal.path

    def send(progress: Progress) -> bool:
        with closing(share), suppress(OSError, Refusal):
            return send_rest(path, share)
        return False

    sending = in_thread(send)
    with suppress(Refusal):
        if sending.wait(PATIENCE_SECONDS) and sending.result():
            return ""
    return _(
        "The decision is recorded, and it stands. But it has not reached {share}, so this machine "
        "holds the only copy. The desk will keep trying while it is open. To be safe, press "
        "“Back up now” under Floor."
    ).format(share=share.store.place)
