import pytest

from server.system.addresses import typed_client_address
from server.system.names import looks

ALIKE = [
    ("Ann", "\u0410nn"),
    ("Ann", "\u0391\u039d\u039d"),
    ("Ann", "\uff21n\u200bn"),
    ("Ann Lee", "ann_lee."),
    ("Bill", "BiII"),
    ("Ian", "ian"),
    ("Bob", "B0b"),
    ("Tom", "Torn"),
    ("Jos\u00e9", "Jose"),
]


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_names_that_look_alike_share_a_look(one, other):
    assert looks(one) & looks(other)


@pytest.mark.parametrize(("one", "other"), [("Ann", "Anne"), ("Ali", "All"), ("がく", "かく"), ("🐉", "🐲")])
def test_other_names_do_not(one, other):
    assert looks(one)
    assert not looks(one) & looks(other)


def test_a_typed_address_means_the_client_that_has_it():
    typed = " 192.0.2.7", "::ffff:192.0.2.7", "2001:db8:0:1ff::9", "2001:db8:0:100::/56", "Ann"
    assert list(map(typed_client_address, typed)) == ["192.0.2.7"] * 2 + ["2001:db8:0:100::/56"] * 2 + [None]
