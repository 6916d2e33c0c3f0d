import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from dealer_assist.floor.server.address import server_address
from tests.floor_support import numbered
from tests.server_support import served_fixture  # noqa: F401
from tests.support import PINS, run

MANUAL = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")


def test_the_manuals_commands_work_as_written(cluster, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", cluster.owner.password)
    here = MANUAL.replace("floor-server", f"127.0.0.1:{cluster.owner.port}")
    lines = re.findall("^dealer-assist (server .*)", here, re.MULTILINE)
    results = [run(*shlex.split(line)) for line in [*lines, lines[0], lines[-1]]]
    assert [result.exit_code for result in results] == [0] * 8
    desk, removed, table = (server_address(results[n].stdout) for n in (1, 2, 4))
    assert results[-1].stdout == f"{desk.login}   Main desk\n{table.login}  Table 1\n"
    assert (desk.is_for_table, table.is_for_table) == (False, True)
    assert "password authentication failed" in run("collect", removed.with_secrets()).output
    assert "already has a login" in run(*shlex.split(lines[1])).output


def test_collect_takes_an_address_with_its_login_or_without(served, monkeypatch):
    table = served.table(rounds=2)
    served.use_server(table.station)
    served.send(table.station)
    served.desk.close()
    monkeypatch.setenv("DEALER_ASSIST_PIN", PINS["Mara"])
    options = ("--accept", "--user", "Mara", "--data", served.desk.folder)
    assert "Accepted Table 1" in run("collect", served.address.with_secrets(), *options).output
    assert run("collect", served.address, *options).output.startswith("Nothing new.")
    assert served.counted() == numbered("Table 1", 2)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({}, "holds no records yet"),
        ({"password": "wr0ng-one"}, "password authentication failed"),
        ({"database": "absent"}, 'database "absent" does not exist'),
        ({"database": "postgres"}, "server set-up"),
        ({"login": "", "password": ""}, "has no login"),
    ],
)
def test_a_refusal_names_its_cause_and_no_password(owner, change, cause):
    address = replace(owner, **change)
    result = run("collect", address.with_secrets())
    assert result.exit_code == 2 and cause in result.output
    assert owner.password not in result.output and "wr0ng-one" not in result.output


def test_a_backup_is_not_made_in_a_folder_named_for_a_password(live, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run("backup", "postgresql://desk_1:secret@127.0.0.1/floor", "--data", folder)
    assert done.exit_code == 2 and "not to a server" in done.output and "secret" not in done.output
    assert list(tmp_path.iterdir()) == [folder]


def test_an_address_given_as_the_data_folder_is_not_quoted_back():
    done = run("verify", "--data", "postgresql://desk_1:secret@127.0.0.1/floor")
    assert done.exit_code == 2 and "not a server" in done.output and "secret" not in done.output
