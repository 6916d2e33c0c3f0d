import pytest

from tests.sheets.samples import read


@pytest.fixture
def typed(tmp_path):
    def read_lines(*lines, **options):
        (tmp_path / "sheet.csv").write_text("\n".join(lines), encoding="utf-8")
        return read(tmp_path / "sheet.csv", **options)

    return read_lines
