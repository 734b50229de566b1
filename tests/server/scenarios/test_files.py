import pytest

from server.scenarios.files import read_scenarios
from server.system.errors import Unusable


def test_malformed_json_is_placed_by_its_line(tmp_path):
    (tmp_path / "test.json").write_text('{\n"note": "ééééééééééééé",\n"id": NaN,\n"players": {}\n}', encoding="utf-8")
    with pytest.raises(Unusable, match=r"invalid character \(line 3\)"):
        read_scenarios(tmp_path / "test.json")
