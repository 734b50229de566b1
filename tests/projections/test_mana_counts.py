"""A great deal of mana is shown as a count."""

import pytest

from domain.events.terms import Step
from projections.replay.builder import ReplayBuilder
from projections.why.explanation import explain_line
from projections.why.text import explanation_text


@pytest.mark.parametrize(("ancients", "letters", "more"), [(2, 9, ()), (40, 1_000, (("G", 3**40 - 1_000),))])
def test_a_view_has_a_letter_for_each_of_the_first_thousand_and_counts_the_rest(table, ancients, letters, more):
    you, _ = table(you=f"Forest; {ancients} Nyxbloom Ancient", them="")
    you.activate("Forest")
    player = ReplayBuilder.after(0, table.moves).replay.last.view.players[0]
    assert (player.pool, player.more_mana, player.mana) == ("G" * letters, more, {"G": 3**ancients})


def test_history_and_explanations_give_counts(table):
    you, them = table(you="Mountain; 16 Nyxbloom Ancient; hand: Blaze", them="", life=300)
    you.cast("Blaze", 199, at=them)
    table.advance_to(Step.END)
    replay = ReplayBuilder.after(0, table.moves).replay
    lines = [caption.line.text for caption in replay.captions]
    assert f"you loses unspent {{R}}×{3**16 - 200}" in lines
    cast = next(number for number, text in enumerate(lines, 1) if "casts Blaze" in text)
    assert "{R}×200 from Mountain" in "\n".join(explanation_text(explain_line(replay, cast)))
