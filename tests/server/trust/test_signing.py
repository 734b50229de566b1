import pytest
from msgspec.structs import replace

from server.system.errors import Unusable
from server.trust.signing import Signer, host_signer, is_genuine
from server.trust.statements import Seal


def test_a_signature_covers_its_text_its_key_and_its_own_spelling():
    signed = Signer(bytes(32)).sign(Seal("game", ("1",), (), "head", None))
    assert is_genuine(signed)
    assert not is_genuine(replace(signed, text=signed.text + " "))
    assert not is_genuine(replace(signed, key=Signer(b"k" * 32).key))
    assert not is_genuine(replace(signed, key="no hex"))
    assert not is_genuine(replace(signed, signature=signed.signature.upper()))


def test_the_host_keeps_one_key(tmp_path):
    assert host_signer(tmp_path).key == host_signer(tmp_path).key
    assert [file.name for file in tmp_path.iterdir()] == ["signing.key"]


def test_a_damaged_key_is_never_replaced_in_silence(tmp_path):
    (tmp_path / "signing.key").write_bytes(b"short")
    with pytest.raises(Unusable, match="not a signing key"):
        host_signer(tmp_path)
