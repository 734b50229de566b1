"""What the rules keep, or rule out early, is what they would find by working everything out afresh."""

import re
from collections import defaultdict
from functools import cache
from random import Random

import pytest

from domain.engine.game import Game
from domain.events.terms import Purpose
from domain.oracle import reader
from domain.oracle.reader import Unsupported
from domain.rules.casting import affording, prospects
from domain.rules.continuous import layers
from domain.rules.continuous.readings import Readings
from domain.rules.mana import available
from domain.rules.turn import priority
from domain.rules.turn.actions import legal_actions, mana_actions
from server.bots.random_policy import RandomPolicy
from tests.story import known_cards, pinned

LANDS = ("Plains", "Island", "Swamp", "Mountain", "Forest")
MANA = r"[Aa]dd \{|[Aa]dd one mana"
PARTICULAR_MANA = r"Spend this mana|Spend only|Add .*Activate only"
COSTS = r"less to|more to|as though it were mana|rather than|additional cost|Convoke|Delve|Affinity|Flashback|Emerge"
ABILITIES = r"\}: (?!Add)|Equip|Crew"
MEDDLING = r"[Gg]ain control of|may (cast|play)|as though (it|they) had|can't be activated|for mana|could produce"
TWO_FACES = " // "
READING_THE_BOARD = r"[Aa]s long as|equal to the number|gets .* for each"
ATTACHED = r"(Equipped|Enchanted) \w+ (gets|has|is|loses)|You control enchanted"
CHANGING_TYPES = r"becomes? an? |[Gg]ain control of|in addition to"
READING_THE_TURN = r"During your turn|During turns|Level \d|[Ss]addled"


@cache
def cards_saying(words):
    return sorted({it.name for it in known_cards().values() if re.search(words, f"{it.name}\n{it.faces[0].text}")})


def some(rng, words, count):
    found = []
    for name in rng.choices(cards_saying(words), k=count):
        try:
            found.append(pinned(name))
        except Unsupported:
            continue
    return found


def questions(table, rng, side):
    """Plays at random from a few random positions, and stops whenever somebody has priority."""
    policy = RandomPolicy(rng)
    for _ in range(5):
        table(you=side(), them=side(), step=None)
        while (prompt := table.prompt) and len(table.moves) < 90:
            if prompt.purpose is Purpose.PRIORITY:
                yield prompt
            table.answer(policy.decide(prompt))


def position(permanents, **zones):
    listed = [card.faces[0].name for card in permanents if not card.faces[0].is_instant_or_sorcery]
    listed += [f"{zone}: {card.faces[0].name}" for zone, cards in zones.items() for card in cards]
    return "; ".join(listed)


class Forgetful(dict):
    def get(self, key):
        return None

    def __contains__(self, key):
        return False


def with_many_costs(rng):
    sources = [*map(pinned, rng.choices(LANDS, k=2)), *some(rng, MANA, 1), *some(rng, PARTICULAR_MANA, 1)]
    hand = some(rng, COSTS, 5) + some(rng, TWO_FACES, 1) + some(rng, "", 1)
    return position(sources + some(rng, COSTS, 1), hand=hand, graveyard=some(rng, COSTS, 2))


def with_effects_on_others(rng):
    """These come and go while the other player's cards stay as they are."""
    permanents = [*map(pinned, LANDS), *some(rng, MANA, 1), *some(rng, ABILITIES, 2)]
    hand = some(rng, MEDDLING, 3) + some(rng, "less to|more to|Flash", 2) + some(rng, TWO_FACES, 1)
    return position(permanents, hand=hand)


@pytest.mark.parametrize("side", [with_many_costs, with_effects_on_others])
@pytest.mark.parametrize("seed", range(4))
def test_the_actions_found_are_those_that_a_full_reckoning_of_each_cost_gives(table, monkeypatch, seed, side):
    rng, counts = Random(seed), set()

    def compared(game, seat):
        """At every priority, since a player with nothing to do is not asked."""
        found, forgetful = legal_actions(game, seat), Game(game.state, reader, b"")
        kept = forgetful.index.kept
        forgetful.memo, kept.about_object, kept.about_player = (
            Forgetful(),
            defaultdict(Forgetful),
            defaultdict(Forgetful),
        )
        with monkeypatch.context() as patch:
            patch.setattr(affording, "_falls_short", lambda *_: False)
            patch.setattr(prospects, "is_out_of_the_question", lambda *_: False)
            patch.setattr(available, "_is_restricted", lambda _: True)
            afresh = legal_actions(forgetful, seat) + mana_actions(forgetful, seat)
        assert [play.action for play in found + mana_actions(game, seat)] == [play.action for play in afresh]
        counts.add(len(afresh))
        return found

    monkeypatch.setattr(priority, "legal_actions", compared)
    for _ in questions(table, rng, lambda: side(rng)):
        pass
    assert len(counts) > 1


@pytest.mark.parametrize("seed", range(4))
def test_recomputing_a_few_objects_gives_what_recomputing_them_all_does(table, seed):
    rng, changed = Random(seed), 0

    def side():
        reading = some(rng, READING_THE_BOARD, 3) + some(rng, READING_THE_TURN, 2)
        hand = some(rng, "until end of turn", 2) + some(rng, READING_THE_BOARD, 2) + some(rng, "", 2)
        reading += some(rng, ATTACHED, 1)
        hand += some(rng, ATTACHED, 1) + some(rng, CHANGING_TYPES, 1)
        return position([*map(pinned, LANDS * 2), *reading], hand=hand)

    for _ in questions(table, rng, side):
        objects = table.state.objects
        for draft in layers.compute(Game(table.state, reader, b""), list(objects.values())).values():
            assert (objects[draft.id].now, objects[draft.id].controller) == (draft.now, draft.controller)
            changed += bool(draft.contributions)
    assert changed


@pytest.mark.parametrize("seed", range(3))
def test_a_game_has_the_same_events_whether_or_not_readings_of_effects_are_kept(table, monkeypatch, seed):
    """A resumed game begins with none."""

    def events():
        rng = Random(seed)

        def side():
            reading = some(rng, READING_THE_BOARD, 4) + some(rng, ATTACHED, 1)
            return position([*map(pinned, LANDS * 2), *reading], hand=some(rng, CHANGING_TYPES, 4) + some(rng, "", 2))

        return [table.moves[-1].events for _ in questions(table, rng, side)]

    skipped, changed = [], Readings.changed

    def counting(self, entries, *rest):
        skipped.append(len(entries) - len(found := changed(self, entries, *rest)))
        return found

    monkeypatch.setattr(Readings, "changed", counting)
    with_readings = events()
    monkeypatch.setattr(Readings, "changed", lambda self, entries, *_: entries)
    assert events() == with_readings
    assert any(skipped)
