"""Effects that depend on one another (CR 613.8)."""

from copy import copy
from itertools import permutations
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.changes import Change, GainAbilities, Layer, ModifySize, resize
from domain.abilities.kinds import Standing, Static
from domain.abilities.selectors import Source
from domain.cards.shorthand import read_cards
from domain.engine.game import Game
from domain.engine.prompts import ActionKind, Choose
from domain.events.objects import CountersAdded
from domain.events.terms import Zone
from domain.events.values import Characteristics
from domain.oracle import reader
from domain.rules.continuous import layers


def cast_each(player, *cards, at=None):
    for card in cards:
        player.cast(card, at=at)
        player.table.resolve()


def test_a_dependency_that_shows_only_on_an_enchanted_land_holds_for_a_land_played_later(table):
    hand = "Sinking Peaks; Creeping Mire; Peak Seal; Mountain"
    you, _ = table(you=f"Forest; Swamp; hand: {hand}", them="")
    cast_each(you, "Sinking Peaks", "Creeping Mire")
    cast_each(you, "Peak Seal", at=you["Forest"])
    you.play("Mountain")
    assert you["Mountain"].now.subtypes == ("Plains",)


def test_the_order_changes_for_every_object_as_the_one_that_shows_the_dependency_comes_and_goes(table):
    """Only on an Island does Rising Peaks change what Sinking Peaks applies to."""
    you, _ = table(you="Sinking Peaks; Seeping Bog; Rising Peaks; Mountain; hand: Island; Send Home", them="")
    assert you["Mountain"].now.subtypes == ("Plains", "Swamp")
    you.play("Island")
    assert you["Mountain"].now.subtypes == ("Plains",)
    cast_each(you, "Send Home", at=you["Island"])
    assert you["Mountain"].now.subtypes == ("Plains", "Swamp")


def test_a_loop_of_three_goes_by_timestamps(table):
    you, _ = table(you="Rising Sea; Rising Peaks; Sinking Peaks; Plains; Island; Mountain", them="")
    assert [you[land].now.subtypes for land in ("Plains", "Island", "Mountain")] == [("Plains",)] * 3


def test_whoever_takes_a_control_aura_takes_what_it_enchants(table):
    you, them = table(you="hand: Free Seizure", them="Hill Giant; hand: Free Seizure")
    cast_each(you, "Free Seizure", at="Hill Giant")
    table.next_turn()
    cast_each(them, "Free Seizure", at=you["Free Seizure"])
    assert (you.battlefield, "Hill Giant" in them.battlefield) == ([], True)


def test_a_condition_about_other_objects_waits_for_what_changes_them(table):
    you, _ = table(you="Plains; Forest; Rusting Fields; hand: Tin Idol", them="")
    cast_each(you, "Tin Idol")
    assert you.size("Tin Idol") == "3/3"


@pytest.mark.parametrize("order", list(permutations(["Sponge Ooze", "Sparking Rite"])))
def test_borrowed_abilities_include_those_that_a_later_effect_grants(table, order):
    you, _ = table(you=f"{'; '.join(order)}; Hill Giant; hand: Small Growth", them="")
    cast_each(you, "Small Growth", at="Hill Giant")
    assert you["Sponge Ooze"].now.abilities.count("{9}: You gain 1 life.") == 2


def test_an_effect_waits_for_a_keyword_counter(table):
    you, _ = table(you="High Watch; Hill Giant; hand: Free Wings", them="")
    cast_each(you, "Free Wings", at="Hill Giant")
    assert you["Hill Giant"].now.abilities == ("Flying", "Vigilance")


def test_an_ability_granted_by_a_later_effect_grants_abilities_in_its_turn(table):
    """CR 613.7a."""
    you, _ = table(you="Hill Giant; Grizzly Bears; hand: Drill Sergeant's Sash", them="")
    cast_each(you, "Drill Sergeant's Sash", at="Hill Giant")
    assert you["Grizzly Bears"].now.abilities == ("Vigilance",)


class PlainLayers:
    """CR 613 as it is written: every effect against every other, on copies of all the objects, after every step.

    An effect is `(owner, text, standing)`, and the board is a dict of objects.
    """

    def __init__(self, game):
        self.game, self.state = game, game.state
        self.board = {
            id: replace(obj, now=obj.own, controller=obj.default_controller)
            for id, obj in game.state.objects.items()
            if obj.zone is Zone.BATTLEFIELD
        }
        self.started, self.granted, self.reordered = {}, {}, False
        for layer in Layer:
            self.apply_layer(layer)

    def effects(self, board):
        """Those that exist, with their timestamps."""
        found = {}
        for effect in self.state.effects.values():
            standing = reader.resolving(effect.clause.text).script.clause(effect.clause.words).effect
            found[effect.id, "", standing] = self.state.effect_timestamps[effect.id]
        for id, obj in board.items():
            for line, ability in reader.abilities(obj.now.abilities).lines:
                for standing in ability.effects if isinstance(ability, Static) else ():
                    found[id, line, standing] = max(obj.timestamp, self.granted.get((id, line), 0))
        for added in self.state.history.this_game(CountersAdded):
            if added.to in board:
                count = Number(board[added.to].counters[added.kind])
                change = GainAbilities(("Flying",)) if added.kind == "flying" else ModifySize(count, count)
                found[added.to, added.kind, Standing(Source(), (change,))] = added.n
        return found | {effect: timestamp for effect, (timestamp, _) in self.started.items()}

    def context(self, effect, board):
        lasting = self.state.effects.get(effect[0])
        source, seat = (lasting.source, lasting.controller) if lasting else (effect[0], board[effect[0]].controller)
        return replace(self.game.context(source, seat), state=self.game.supposing(*board.values()))

    def affected(self, effect, board):
        """None if its condition is false."""
        if effect in self.started:
            return self.started[effect][1]
        if lasting := self.state.effects.get(effect[0]):
            return [id for id in lasting.affected if id in board]
        ctx, standing = self.context(effect, board), effect[2]
        if standing.condition and not standing.condition.holds(ctx):
            return None
        return [id for id in standing.subject.select(ctx) if id in board]

    def changed(self, obj, effect, layer, board):
        obj, ctx = copy(obj), replace(self.context(effect, board), affected=obj.id)
        for part in effect[2].qualities:
            if part.layer is layer:
                part.apply(obj, ctx)
        return obj

    def after(self, effect, layer):
        ids = self.affected(effect, self.board) or ()
        return self.board | {id: self.changed(self.board[id], effect, layer, self.board) for id in ids}

    def meaning(self, effect, layer, board):
        """Whether it exists, what it applies to, and what it does, as shown on a blank stand-in for each."""
        if effect not in self.effects(board):
            return None
        blank = Characteristics(types=("Creature",))
        stand_ins = (replace(board[id], now=blank, controller=-1) for id in self.affected(effect, board) or ())
        results = (self.changed(obj, effect, layer, board) for obj in stand_ins)
        return {obj.id: (obj.now, obj.controller) for obj in results}

    def apply_layer(self, layer):
        done = set()
        while True:
            times = self.effects(self.board)
            here = (e for e in times if any(isinstance(q, Change) and q.layer is layer for q in e[2].qualities))
            if not (left := sorted((effect for effect in here if effect not in done), key=times.get)):
                return
            effect = self.next(left, layer)
            self.reordered |= effect != left[0]
            before, self.board, affected = self.board, self.after(effect, layer), self.affected(effect, self.board)
            done.add(effect)
            if affected is not None:
                self.started[effect] = times[effect], affected
            for id, obj in self.board.items():
                self.granted |= {(id, new): times[effect] for new in {*obj.now.abilities} - {*before[id].now.abilities}}

    def next(self, left, layer):
        now = [self.meaning(effect, layer, self.board) for effect in left]
        boards, places = [self.after(effect, layer) for effect in left], range(len(left))
        depends = {(a, b) for a, b in permutations(places, 2) if self.meaning(left[a], layer, boards[b]) != now[a]}
        chains = set(depends)
        for via in places:
            chains |= {(a, b) for a in places for b in places if (a, via) in chains and (via, b) in chains}

        def waits(a, b):
            return b < a if (a, b) in chains and (b, a) in chains else (a, b) in depends

        return next(left[a] for a in places if not any(waits(a, b) for b in places))


def looks(obj):
    obj = copy(obj)
    resize(obj, 0, 0)
    return obj.controller, replace(obj.now, abilities=tuple(sorted(set(obj.now.abilities))))


CARDS = sorted(read_cards((Path(__file__).parents[3] / "cards" / "dependency.txt").read_text(encoding="utf-8")))
THEMES = (
    "Rising Sea; Rising Peaks; Sinking Peaks; Seeping Bog; Peak Seal; Free Flood; Rooted Host; Stilled Engines",
    "Rusting Fields; Waking Metal; Rooted Host; Gilding; Tin Idol; Stilled Engines; Dull Metal; Free Flood",
    "High Watch; Lifting Watch; Heavy Air; Free Wings; Hush; Drill Sergeant's Sash; Envious Squire",
    "Free Seizure; Free Seizure; Red Dawn; Blue Dusk; Bleach; Sponge Ooze; Sparking Rite; Small Growth",
    "Feast of the Strong; Free Banner; Small Growth; Envious Squire; Lifting Watch",
)


def play_at_random(table, rng):
    """Casts and plays whatever can be, at anything, and stops after each."""
    pool = [*rng.choice(THEMES).split("; ") * 6, *CARDS, *["Send Home", "Plains", "Island", "Mountain"] * 2]

    def side():
        start = rng.sample(["Plains", "Island", "Mountain", "Serra Angel", "Hill Giant"], 2)
        return f"{'; '.join(start)}; hand: {'; '.join(rng.choices(pool, k=7))}"

    players = table(you=side(), them=side())
    for _ in range(16):
        actions = players[table.state.active].actions()
        plays = [i for i, action in enumerate(actions) if action.kind in (ActionKind.CAST, ActionKind.PLAY_LAND)]
        if not plays or rng.random() < 0.15:
            table.next_turn()
        else:
            table.answer((rng.choice(plays),))
            if isinstance(table.prompt, Choose):
                table.answer((rng.randrange(len(table.prompt.options)),))
            table.resolve()
        yield


@pytest.mark.parametrize("seed", range(6))
def test_the_layers_agree_with_a_plain_reading_of_the_rules(table, monkeypatch, seed):
    """Both as they are recorded, piece by piece, and when they are run for one object alone."""
    monkeypatch.setattr(layers, "_FEW", 1)
    rng, reordered = Random(seed), 0
    for _ in range(8):
        for _ in play_at_random(table, rng):
            game = Game(table.state, reader, b"")
            plain = PlainLayers(game)
            reordered += plain.reordered
            for id, expected in plain.board.items():
                obj = table.state.objects[id]
                assert looks(obj) == looks(expected)
                assert looks(layers.compute(game, [obj]).get(id, obj)) == looks(expected)
    assert reordered
