import pytest

from domain.events.judging import Act, Judging
from server.system.errors import Unusable
from server.trust.tape import Tape
from server.trust.texts import LONGEST_WORDS, Text, by_reference, worded

WORDS = Text("salt", 'a "quoted" word')


@pytest.mark.parametrize("before", ["", "\\", "\\\\", "\t"])
def test_words_take_the_place_of_a_reference_and_of_nothing_that_only_looks_like_one_in_json(before):
    lookalike = f"{before}\t{WORDS.reference[1:]}"
    said = Judging(Act.SPOKE, lookalike, text=before + WORDS.reference)
    assert worded(by_reference([WORDS]), said) == Judging(Act.SPOKE, lookalike, text=before + WORDS.text)


def test_an_archive_with_a_text_longer_than_anybody_can_type_is_refused():
    def read(length):
        tape = Tape(b'{"format":"tapedeck","version":2}', [], b'{"text":""}', (Text("salt", "x" * length),))
        return Tape.unpack(tape.pack(), "game.tape")

    assert len(read(LONGEST_WORDS).texts[0].text) == LONGEST_WORDS
    with pytest.raises(Unusable, match="at the end of game"):
        read(LONGEST_WORDS + 1)
