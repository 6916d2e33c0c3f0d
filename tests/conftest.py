import os

import pytest
from hypothesis import settings

from dealer_assist.game.refusal import Refusal
from dealer_assist.services import pins
from dealer_assist.text import language
from dealer_assist.ui.system_check import check_qt
from tests import postgres
from tests.support import FakeClock, live_table, training_table
from tests.text import pseudo

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
try:
    check_qt("QtPdfWidgets", "QtPrintSupport")
except Refusal as refusal:
    raise SystemExit(str(refusal)) from None

# No test, and no fixture of any scope, waits for a full-cost PIN hash.
pins.SCRYPT_COST = 16

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _private_machine(monkeypatch, tmp_path_factory):
    """No test touches the real data folder."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("DEALER_ASSIST_DATA", str(home / "data"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "cache"))
    monkeypatch.delenv("DEALER_ASSIST_USER", raising=False)
    monkeypatch.delenv("DEALER_ASSIST_PIN", raising=False)


@pytest.fixture(autouse=True)
def _english_again():
    yield
    language.use_language(language.ENGLISH)


@pytest.fixture
def russian():
    language.use_language("ru")


@pytest.fixture(scope="session")
def _more_catalogues(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogues")
    pseudo.write_catalogues(folder)
    return folder


@pytest.fixture(params=["ru", pseudo.PSEUDO], ids=["russian", "stretched"])
def foreign(request, monkeypatch, _more_catalogues):
    """Russian, and then the stretched language, which other processes do not have."""
    monkeypatch.setattr(language, "CATALOGUES", _more_catalogues)
    language.use_language(request.param)
    return request.param


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def table(folder, clock):
    """A training table with a shift open and a deck in play."""
    table = training_table(folder, clock)
    yield table
    table.station.close()


@pytest.fixture
def live(folder, clock):
    """A live table with the staff of `support.PINS`, and Dana dealing."""
    table = live_table(folder, clock)
    yield table
    table.station.close()


@pytest.fixture(scope="session")
def cluster():
    """The tests' own PostgreSQL. `.ci/run` sets the variable, so that nothing is skipped there."""
    if not postgres.programs():
        stop = pytest.fail if os.environ.get("DEALER_ASSIST_TEST_SERVER") else pytest.skip
        stop("PostgreSQL is not installed.")
    with postgres.running_cluster() as cluster:
        yield cluster


@pytest.fixture
def owner(cluster):
    """The owner's address for a floor server with no logins yet."""
    return cluster.new_floor()
