import gzip

import pytest

from server.system.errors import Unusable
from server.trust import tape
from server.trust.tape import Tape

HEADER = b'{"format":"tapedeck","version":1}'


def test_an_archive_keeps_its_bytes(tmp_path):
    written = Tape(HEADER, [b'{"a":  "\xe2\x80\xa8"}\r' + b" " * 64], b"seal")
    (tmp_path / "a.tape").write_bytes(written.pack())
    assert Tape.read(tmp_path / "a.tape") == written


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"plain text", "cannot be read"),
        (gzip.compress(HEADER)[:-6], "cannot be read"),
        (b"", "not a .tape archive"),
        (gzip.compress(b'{"x":' + b"[" * 100_000), "not a .tape archive"),
        (gzip.compress(b'{"format":"\xff","version":1}'), "not a .tape archive"),
        (gzip.compress(b'{"format":"vinyl","version":1}'), "its format is 'vinyl'"),
        (gzip.compress(b'{"format":"tapedeck","version":3}'), "format version 3"),
        (gzip.compress(HEADER + b"\n" * 1000), "too short to be moves"),
        (gzip.compress(HEADER + b" " * 2**21), "over the limit"),
    ],
    ids=range(9),
)
def test_what_is_not_an_archive_is_refused_with_the_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(tape, "MAX_MIB", 1)
    (tmp_path / "a.tape").write_bytes(content)
    with pytest.raises(Unusable, match=cause):
        Tape.read(tmp_path / "a.tape")
