import json
from random import Random

import pytest

from domain.cards.formats import DeckFormat
from domain.events.by_hand import Counters
from domain.events.inputs import Correct, SetStops
from domain.events.terms import Format, Step
from domain.events.values import Stops
from projections.replay.builder import ReplayBuilder
from projections.view import Onlooker
from server.bots.random_policy import RandomPolicy
from server.cards.catalogue import Catalogue
from server.scenarios import runner
from server.scenarios.files import read_scenarios
from server.scenarios.schema import Verdict
from server.services.replays.scenario import scenario_file
from server.tools.simulation import begin, load_deck, play_out, starters_for
from tests.domain.comprehensive import books
from tests.domain.comprehensive.giants import BOOK, giants
from tests.story import pinned

COMMANDER_DECKS = tuple(starters_for(Format.COMMANDER))[:2]


class TypedCards(Catalogue):
    def card(self, name):
        return pinned(name)


def saved(full_view):
    content, left_out = scenario_file(full_view, "test")
    return json.loads(content), " ".join(left_out)


def exported(moves, viewpoint=Onlooker.EVERYTHING):
    return saved(ReplayBuilder.after(viewpoint, moves).replay.last)


def do(action, card=None, step="precombat_main", turn=1, **fields):
    return {"turn": turn, "step": step, "player": "A", "do": action, **({"card": card} if card else {}), **fields}


def life(player, amount):
    return {"check": "life", "player": player, "is": amount}


def can(action, card, expected):
    return {"check": "can", "player": "A", "action": {"do": action, "card": card}, "is": expected}


def until(step, turn=1):
    return {"turn": turn, "step": step}


@pytest.fixture
def written(tmp_path):
    def written(scenario):
        (tmp_path / "test.json").write_text(json.dumps(scenario))
        return read_scenarios(tmp_path / "test.json")[0]

    return written


@pytest.fixture
def run(written, tmp_path):
    return lambda scenario, **fields: runner.run(written(scenario | fields), TypedCards(tmp_path), history=True)


@pytest.fixture
def holds(run):
    def holds(scenario, **fields):
        outcome = run(scenario, **fields)
        assert (outcome.verdict, outcome.problems) == (Verdict.PASS, ())

    return holds


def test_a_position_runs_again_with_its_counters_auras_and_library(table, holds):
    _, them = table(you="Shivan Dragon; 2 Plains; hand: Pacifism", them="Llanowar Elves; Elspeth, Sun's Champion")
    table.apply(Correct("Jo", 0, Counters("+1/+1", 2), (them["Llanowar Elves"].id,)))
    table.apply(Correct("Jo", 0, Counters("loyalty", -3), (them["Elspeth, Sun's Champion"].id,)))
    table.players[0].cast("Pacifism", at="Llanowar Elves")
    table.resolve()
    table.next_turn()
    scenario, _ = exported(table.moves)
    assert "A is them, B is you" in scenario["note"]
    expect = [
        {"check": "pt", "card": "Llanowar Elves", "player": "A", "is": [3, 3]},
        {"check": "counters", "card": "Elspeth, Sun's Champion", "counter": "loyalty", "is": 1},
        {"check": "has_attached", "card": "Llanowar Elves", "attachment": "Pacifism", "is": True},
        {"check": "count", "zone": "battlefield", "player": "B", "tapped": True, "is": 2},
        {"check": "count", "zone": "library", "player": "A", "is": 9},
    ]
    holds(scenario, expect=expect)


@pytest.fixture
def chosen(table):
    you, _ = table(you="Swamp; hand: Multiversal Passage; Palace Siege; Plains; Lightning Bolt", them="")
    you.play("Multiversal Passage", "Mountain", True)
    you.cast("Palace Siege")
    you.will("Dragons")
    table.resolve()
    assert you.life == 18
    return exported(table.moves, 0)[0]


def test_nothing_is_paid_or_chosen_again_as_permanents_enter(chosen, holds):
    actions = [
        do("check", expect=[can("play_land", "Plains", False)]),
        do("cast", "Lightning Bolt", targets=[{"player": "B"}]),
    ]
    holds(chosen, actions=actions, stop=until("end"), expect=[life("A", 18), life("B", 15)])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"life": 18', '"life": 16'),
        ('"word": "Dragons"', '"word": "Khans"'),
        ('"card": "Swamp", "tapped": true', '"card": "Swamp"'),
        ('{"card": "Plains"}', '{"card": "Island"}'),
        ('"count": 10', '"count": 9'),
    ],
)
def test_the_saved_checks_fail_if_the_position_differs(chosen, run, old, new):
    outcome = run(json.loads(json.dumps(chosen).replace(old, new, 1)))
    assert outcome.verdict is Verdict.FAIL
    assert outcome.problems[0].startswith("as play resumes")


def test_a_copy_stays_a_copy_and_riot_keeps_its_haste(table, holds):
    you, _ = table(you="Mountain; Forest; 4 Island; hand: Zhur-Taa Goblin; Clone", them="Shivan Dragon")
    you.cast("Zhur-Taa Goblin")
    you.will(False)
    table.resolve()
    you.cast("Clone")
    you.will(True, "Shivan Dragon")
    table.resolve()
    attacks = [do("attack", name, "declare_attackers") for name in ("Zhur-Taa Goblin", "Shivan Dragon")]
    size = {"check": "pt", "card": "Shivan Dragon", "player": "A", "is": [5, 5]}
    holds(exported(table.moves)[0], actions=attacks, stop=until("end"), expect=[life("B", 18), size])


def test_a_saga_keeps_its_lore_and_no_chapter_triggers_again(table, run):
    table(you="Love Song of Night and Day", them="", step=None)
    table.advance_to(Step.BEGIN_COMBAT)
    outcome = run(exported(table.moves)[0])
    assert outcome.verdict is Verdict.PASS
    assert not any("trigger" in line or "draws" in line for line in outcome.history)


def test_a_stolen_creature_goes_home_when_the_aura_leaves(table, holds):
    you, _ = table(you="4 Island; hand: Control Magic", them="Shivan Dragon")
    you.cast("Control Magic", at="Shivan Dragon")
    table.resolve()
    scenario, _ = exported(table.moves)
    holds(scenario)
    scenario["players"]["A"]["battlefield"].pop()
    scenario["resume"]["expect"] = [{"check": "count", "zone": "battlefield", "player": "B", "is": 1}]
    holds(scenario)


def test_combat_goes_on_with_its_tokens_and_blocks(table, holds):
    you, them = table(
        you="2 Plains; Forest; Shivan Dragon; Llanowar Elves; hand: Raise the Alarm", them="Shivan Dragon"
    )
    you.cast("Raise the Alarm")
    table.resolve()
    table.next_turn()
    table.next_turn()
    you.attack("Shivan Dragon", "Soldier Token")
    them.block(("Shivan Dragon", "Soldier Token"))
    dead = {"check": "count", "zone": "battlefield", "card": "Soldier Token", "is": 1}
    holds(exported(table.moves)[0], stop=until("end"), expect=[life("B", 15), dead])


def test_this_turns_attacks_and_lost_life_still_count(table, holds):
    you, _ = table(you="Neheb, the Eternal; Moraug, Fury of Akoum", them="")
    you.attack("Neheb, the Eternal")
    table.advance_to(Step.END_COMBAT)
    step, mana = "postcombat_main", {"check": "mana", "player": "A", "is": 5}
    actions = [do("wait", step=step), do("check", step=step, expect=[mana])]
    holds(exported(table.moves)[0], actions=actions, stop=until("end"), expect=[life("B", 15)])


def test_an_effect_lasts_as_long_as_it_would_have(table, holds):
    you, _ = table(you="Forest; Shivan Dragon; hand: Giant Growth", them="")
    you.cast("Giant Growth", at="Shivan Dragon")
    table.resolve()
    size = {"check": "pt", "card": "Shivan Dragon", "is": [5, 5]}
    attack = do("attack", "Shivan Dragon", "declare_attackers")
    holds(exported(table.moves)[0], actions=[attack], stop=until("upkeep", 2), expect=[life("B", 12), size])


def test_what_cannot_be_carried_is_named_and_fails_its_check(table, run):
    you, _ = table(you="2 Forest; Shivan Dragon; hand: 2 Giant Growth", them="Plains")
    you.cast("Giant Growth", at="Shivan Dragon")
    scenario, left_out = exported(table.moves)
    assert "The stack, from the top: Giant Growth (targeting Shivan Dragon)" in left_out
    assert "spells cast by you 1" in left_out
    assert scenario["note"].endswith(left_out)
    assert run(scenario).problems == ('as play resumes: {"check": "count", "zone": "stack", "is": 1}, but found 0',)


def test_blank_cards_stand_in_for_those_that_a_seat_cannot_see(table, holds):
    table(you="hand: Lightning Bolt; library: Shivan Dragon", them="hand: 2 Giant Growth")
    scenario, left_out = exported(table.moves, 0)
    assert scenario["players"]["B"]["hand"] == [{"count": 2, "hidden": True}]
    assert "11 in you's library; 2 in them's hand" in left_out
    assert not any(name in json.dumps(scenario) for name in ("Dragon", "Growth"))
    drawn = {"check": "count", "zone": "hand", "player": "B", "is": 4}
    holds(scenario, stop=until("end", 4), expect=[drawn, {"check": "lost", "player": "A", "is": False}])


def test_only_its_controller_saves_what_a_face_down_creature_is(table, holds):
    you, _ = table(you="3 Swamp; hand: Zombie Cutthroat", them="")
    you.cast("Zombie Cutthroat", way="morph")
    table.resolve()
    theirs, _ = exported(table.moves, 1)
    assert "Cutthroat" not in json.dumps(theirs)
    holds(theirs)
    turned = {"check": "pt", "card": "Zombie Cutthroat", "is": [3, 4]}
    holds(exported(table.moves, 0)[0], actions=[do("activate", keyword="turn face up")], expect=[turned])


def test_a_spectators_commander_position_keeps_the_tax_and_the_damage(table, holds):
    you, _ = table(you="9 Mountain; command: Neheb, the Eternal", them="", format=Format.COMMANDER, life=40)
    you.cast("Neheb, the Eternal")
    table.resolve()
    for turn in range(1, 6):
        table.advance_to(Step.PRECOMBAT_MAIN, 1 + 2 * turn)
        you.attack("Neheb, the Eternal")
    table.advance_to(Step.PRECOMBAT_MAIN, 13)
    scenario, _ = exported(table.moves, Onlooker.SPECTATOR)
    attack = do("attack", "Neheb, the Eternal", "declare_attackers")
    lost = {"check": "lost", "player": "B", "is": True}
    holds(scenario, actions=[attack], stop=until("end"), expect=[life("B", 16), lost])
    side = scenario["players"]["A"]
    side["commanders"] = [side["battlefield"].pop()]
    for lands, able in ((7, True), (6, False)):
        del side["battlefield"][lands:]
        holds(scenario, resume={"step": "precombat_main", "expect": [can("cast", "Neheb, the Eternal", able)]})


@pytest.mark.parametrize(
    ("entry", "resume", "cause"),
    [
        ({"card": "Plains", "damage": 1}, None, "need `resume`"),
        ({"card": "Plains", "attached_to": "c9"}, {"step": "upkeep"}, "neither a player nor the id"),
        ({"card": "Plains", "face": 1}, {"step": "upkeep"}, "has no face 1"),
        ({"card": "Plains", "remembers": [{"name": "colour", "word": "R"}]}, {"step": "upkeep"}, "has 'colour'"),
        ({"card": "Plains", "attacking": "B"}, {"step": "upkeep"}, "is in combat"),
        ({"card": "Plains"}, {"step": "cleanup"}, "`stop` comes before"),
        ({"kind": "token"}, {"step": "upkeep"}, "needs `as`"),
        ({"kind": "token", "as": {"abilities": ["Gibberish."]}}, {"step": "upkeep"}, "not understood"),
    ],
)
def test_a_position_that_makes_no_sense_is_refused_with_the_cause(run, entry, resume, cause):
    outcome = run({"players": {"A": {"battlefield": [entry]}, "B": {}}, "stop": until("end"), "resume": resume})
    assert outcome.verdict in (Verdict.ERROR, Verdict.UNSUPPORTED)
    assert cause in outcome.problems[0]


@pytest.mark.parametrize(
    ("seed", "decks", "format"),
    [
        (5, ("arbiter", "graveyard"), None),
        (6, ("moraug", "jailer", "brain"), None),
        (7, COMMANDER_DECKS, DeckFormat.COMMANDER),
    ],
)
def test_any_position_of_a_game_resumes_as_it_was(seed, decks, format, run):
    recording, random = begin([load_deck(deck, format) for deck in decks], seed), Random(seed)
    play_out(recording, [RandomPolicy(random)] * len(decks))
    for viewpoint in (Onlooker.EVERYTHING, Onlooker.SPECTATOR, 1):
        replay = ReplayBuilder.after(viewpoint, recording.moves).replay
        for position in (1, len(replay), *random.sample(range(1, len(replay)), 10)):
            full_view = replay.at(position)
            scenario, left_out = saved(full_view)
            outcome = run(scenario, stop=until("upkeep", 3))
            assert all(problem.startswith("as play resumes") for problem in outcome.problems)
            if full_view.view.stack or "Unspent mana" in left_out:
                assert outcome.verdict is Verdict.FAIL
            else:
                assert outcome.verdict is Verdict.PASS or "Lasting effects" in left_out, outcome.problems
            dealt = all(player.library for player in full_view.view.players.values())
            assert not (dealt and any("empty library" in line for line in outcome.history))


def test_every_noted_type_is_saved(table, holds):
    you, _ = table(you="Type Journal; hand: 2 Elf Scout", them="")
    for _ in range(2):
        you.cast("Elf Scout")
        table.resolve()
    actions = [do("activate", "Type Journal")]
    holds(exported(table.moves, 0)[0], actions=actions, stop=until("end"), expect=[life("A", 22)])


def test_a_change_of_stops_does_not_count_as_play_in_a_step(table):
    you, them = table(you="Hill Giant", them="")
    you.possible_attackers()
    table.apply(SetStops(them.seat, Stops()))
    assert exported(table.moves, 0)[0]["resume"]["from_start"]


def test_a_position_between_teams_keeps_their_life_and_poison(table, holds):
    you, _, _, other = giants(table, you=BOOK)
    books.do(you, "Target player gets five poison counters", other)
    books.do(you, "Each opponent loses 1 life")
    scenario, _ = exported(table.moves)
    holds(scenario)
    assert scenario["team_size"] == 2
    assert life("D", 28) in scenario["resume"]["expect"]
