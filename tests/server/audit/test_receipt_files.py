import pytest

from server.audit.receipts import read_receipts
from server.system.errors import Unusable


@pytest.mark.parametrize("text", ["", "\ufeff\r\n"])
def test_a_file_that_holds_no_receipts_is_refused(tmp_path, text):
    (tmp_path / "match.jsonl").write_text(text, encoding="utf-8")
    with pytest.raises(Unusable, match="holds no receipts"):
        read_receipts(tmp_path / "match.jsonl")
