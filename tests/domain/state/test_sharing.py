from random import Random

import pytest

from domain.events.objects import CountersAdded, PhasedIn, PhasedOut
from domain.state import sharing
from domain.state.fold import fold
from domain.state.sharing import SharedDict, share


@pytest.mark.parametrize("seed", range(4))
def test_shared_lists_read_as_plain_copies_would(seed, monkeypatch):
    monkeypatch.setattr(sharing, "SHORT", 2)
    rng, pairs = Random(seed), [([], [])]
    for item in range(400):
        shared, plain = rng.choice(pairs[-3:])
        if rng.random() < 0.1:
            length = rng.randint(len(plain) * 3 // 4, len(plain))
            pairs.append((share(shared, length), plain[:length]))
        shared.append(item)
        plain.append(item)
    for shared, plain in pairs:
        assert (len(shared), list(shared), list(reversed(shared))) == (len(plain), plain, plain[::-1])
        assert [shared[at] for at in range(-len(plain), len(plain))] == plain * 2
        ends = [None, *range(-len(plain) - 2, len(plain) + 2)]
        for _ in range(50):
            part = slice(rng.choice(ends), rng.choice(ends), rng.choice([None, None, -1, 2]))
            assert shared[part] == plain[part]
        for outside in (len(plain), -len(plain) - 1):
            with pytest.raises(IndexError):
                shared[outside]


@pytest.mark.parametrize("seed", range(4))
def test_shared_dicts_read_as_plain_copies_would_and_stay_shallow(seed):
    rng, pairs = Random(seed), [(SharedDict(), {})]
    for value in range(1000):
        shared, plain = rng.choice(pairs[-2:])
        if rng.random() < 0.3:
            pairs.append((shared.share(), plain.copy()))
        key = rng.randrange(500)
        shared[key] = plain[key] = value
    assert all(shared == plain and len(shared.maps) < 10 for shared, plain in pairs)


def test_a_phased_out_permanent_changes_in_one_copy_only(table):
    table(you="Grizzly Bears", them="")
    original = table.state
    (bears,) = original.battlefield
    fold(original, PhasedOut(bears))
    copy = original.copy()
    for event in (PhasedIn(bears), CountersAdded(bears, "+1/+1", 1)):
        fold(original, event)
    assert (copy.object(bears).counters, bears in original.former) == ({}, False)
    fold(copy, PhasedIn(bears))
    assert (copy.objects[bears].counters, bears in copy.former) == ({}, False)
