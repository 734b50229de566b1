"""State-based actions (CR 704)."""

from collections.abc import Iterator

from domain.abilities.counter_restrictions import HoldsAtMost
from domain.abilities.node import Pattern
from domain.abilities.restrictions import CantLose, IgnoresLegendRule, LethalByPower, SurvivesNoLife
from domain.engine.choices import choose_entities, confirm
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, emit_all, rewrite_all
from domain.events.combat import DeathtouchSurvived
from domain.events.facts import InLastRoom, LinkedTo, PairedWith, Relation
from domain.events.objects import Attached, BestowEnded, Noted, ObjectCeased, Verb
from domain.events.terms import POISON, CardType, ObjectId, ObjectKind, Seat, Zone, lethal_poison
from domain.mechanics.dungeons import CompleteDungeon
from domain.mechanics.game_designations import keep_up_titles
from domain.mechanics.preparing import preparer
from domain.mechanics.progress import Chapter, final_chapter
from domain.rules.combat.defenders import defending_player
from domain.rules.counters import RemoveCounters
from domain.rules.damage import has_lethal_damage
from domain.rules.permanents import is_bestowed, may_attach, partner_of
from domain.rules.replaceable import LosingGame
from domain.rules.turn.leaving import exile_abandoned, lose, still_losing
from domain.rules.zones.visibility import keep_in_sight
from domain.rules.zones.zone_changes import Destroy, ZoneChange, in_order_of_arrival, return_exiled
from domain.state.objects import GameObject, Player
from domain.state.state import State

_Tidying = Attached | BestowEnded | DeathtouchSurvived | Noted | ObjectCeased
_BATTLEFIELD, _GRAVEYARD, _CARD = Zone.BATTLEFIELD, Zone.GRAVEYARD, ObjectKind.CARD


def check(game: Game) -> Procedure[bool]:
    """Performs all that apply as one event (CR 704.3), and says whether there were any."""
    state = game.state
    losers = {}
    for player in state.players:
        if not player.lost and (rule := why_loses(game, player)):
            losers[player.seat] = rule
    game.failed_draws.clear()
    keep_in_sight(game)
    if not game.unchecked and not losers:
        return False
    exile_abandoned(game)
    before = len(state.log)
    may_be_spared = bool(losers) and any(
        any(LosingGame(seat).candidates(game)) for team in state.teams_of(losers) for seat in team
    )
    if losers and not may_be_spared and len(state.teams_of(losers)) >= len(state.teams_of(state.in_turn_order())) - 1:
        lose(game, losers)
    touched = sorted(game.unchecked)
    game.unchecked.clear()
    if LethalByPower in game.index.keys:  # They are looked at again even after that effect has ended.
        damaged = [id for id in state.battlefield if state.objects[id].damage]
        touched = sorted({*touched, *damaged})
        game.unchecked.update(damaged)
    if departed := [id for id in touched if id not in state.objects and _left_facts(state, id)]:
        yield from return_exiled(game, departed)
    objects = list(filter(None, map(state.objects.get, touched)))
    keep_up_titles(game)
    if game.index.battles:
        yield from _replace_protectors(game)
    events: list[_Tidying] = []
    proposals: list[Proposal] = []
    supertypes: set[str] = set()
    for obj in objects:
        if obj.zone is _BATTLEFIELD:
            proposals += _for_permanent(game, obj, events)
            supertypes.update(obj.now.supertypes)
        elif obj.kind is not _CARD:
            proposals += _for_other_than_a_card(game, obj, events)
    if game.index.attachments:
        proposals += _for_attachments(game, events)
    if "Legendary" in supertypes:
        proposals += yield from _legend_rule(game)
    if "World" in supertypes:
        proposals += _world_rule(game)
    if state.rules.commanders:
        proposals += yield from _commanders_going_home(game, objects, touched)
    if not (proposals or events or losers):
        return len(state.log) > before
    final = yield from in_order_of_arrival(game, (yield from rewrite_all(game, proposals)))
    if may_be_spared:
        game.leaving = {each.object: each.zone for each in final if isinstance(each, ZoneChange)}
        try:
            losers = yield from still_losing(game, losers)
        finally:
            game.leaving = {}
    with game:
        emit_all(game, sorted(final, key=lambda proposal: not isinstance(proposal, ZoneChange)))  # CR 704.8
        for event in events:
            if event.object in state.objects:
                game.emit(event)
    if losers := {seat: rule for seat, rule in losers.items() if not state.players[seat].lost}:
        lose(game, losers)
    return len(state.log) > before


def why_loses(game: Game, player: Player) -> str:
    if player.conceded:
        return "104.3a"
    if player.life <= 0 and not game.team_is_ruled(SurvivesNoLife, player.seat):
        rule = "704.6a" if game.state.has_teams else "704.5a"
    elif player.seat in game.failed_draws:
        rule = "704.5b"
    elif player.counters and player.counters.get(POISON, 0) >= lethal_poison(len(player.team)):
        rule = "704.6b" if game.state.has_teams else "704.5c"
    elif (
        game.unchecked
        and (lethal := game.state.rules.commander_damage)
        and game.index.commander_damage(player.seat) >= lethal
    ):
        rule = "704.6c"
    else:
        return ""
    return "" if game.team_is_ruled(CantLose, player.seat) else rule


def _left_facts(state: State, id: int) -> bool:
    return id in state.former and bool(state.former[id].facts)


def _for_other_than_a_card(game: Game, obj: GameObject, events: list[_Tidying]) -> Iterator[Proposal]:
    """Outside the battlefield."""
    if obj.kind is ObjectKind.COPY and preparer(game.state, obj):
        game.unchecked.add(obj.id)  # CR 722.3c
    elif obj.kind is ObjectKind.TOKEN or (obj.kind is ObjectKind.COPY and obj.zone is not Zone.STACK):
        events.append(ObjectCeased(obj.id, rule="704.5d" if obj.kind is ObjectKind.TOKEN else "704.5e"))
    elif obj.kind is ObjectKind.DESIGNATION and obj.fact(InLastRoom):
        if _awaits_trigger(game, obj.id):
            game.unchecked.add(obj.id)
        else:
            yield CompleteDungeon(obj.id, rule="704.5t")


def _for_permanent(game: Game, obj: GameObject, events: list[_Tidying]) -> Iterator[Proposal]:
    now, counters = obj.now, obj.counters
    if obj.is_creature and (now.toughness or 0) <= 0:
        yield ZoneChange(obj.id, _GRAVEYARD, rule="704.5f")
    elif obj.damage and obj.is_creature and has_lethal_damage(game, obj):
        yield Destroy(obj.id, rule="704.5g")
    elif obj.deathtouched and obj.is_creature:
        yield Destroy(obj.id, rule="704.5h")
    if obj.facts and (pair := obj.fact(PairedWith)) and pair.entities:
        if partner_of(game.state, obj):
            game.unchecked.add(obj.id)  # Its partner may leave with no change to it.
        else:
            events += [Noted(id, PairedWith(()), rule="702.95e") for id in (obj.id, *pair.entities)]
    if obj.deathtouched:
        events.append(DeathtouchSurvived(obj.id))
    if CardType.PLANESWALKER in now.types and "loyalty" not in counters:
        yield ZoneChange(obj.id, _GRAVEYARD, rule="704.5i")
    told = "Saga" in now.subtypes and 0 < final_chapter(game.abilities(obj)) <= counters.get("lore", 0)
    if told or (CardType.BATTLE in now.types and "defense" not in counters):
        if _awaits_trigger(game, obj.id, Chapter if told else Pattern):
            game.unchecked.add(obj.id)
        else:
            yield ZoneChange(
                obj.id, _GRAVEYARD, Verb.SACRIFICE if told else Verb.PUT, rule="704.5s" if told else "704.5v"
            )
    for limit, _ in game.rules(HoldsAtMost, obj.id) if counters and HoldsAtMost in game.index.keys else ():
        if (extra := counters.get(limit.kind, 0) - limit.count) > 0:
            yield RemoveCounters(obj.id, limit.kind, extra, rule="704.5r")
    if counters and (pairs := min(counters.get("+1/+1", 0), counters.get("-1/-1", 0))):
        yield from (RemoveCounters(obj.id, kind, pairs, rule="704.5q") for kind in ("+1/+1", "-1/-1"))


def _replace_protectors(game: Game) -> Procedure[None]:
    """CR 704.5w-x."""
    state = game.state
    for id in sorted(game.index.battles):
        battle = state.objects[id]
        opponents, attacked = (
            state.opponents(battle.controller),
            any(state.objects[a].attacking == id for a in state.attackers),
        )
        if CardType.BATTLE in battle.now.types and defending_player(state, id) not in opponents and not attacked:
            text = f"Choose an opponent to protect {battle.now.name}."
            chosen = yield from choose_entities(game, battle.controller, opponents, 1, 1, text, id)
            game.emit(Noted(id, LinkedTo(tuple(chosen), Relation.PROTECTOR), rule="704.5w"))


def _awaits_trigger(game: Game, id: ObjectId, kind: type[Pattern] = Pattern) -> bool:
    """An ability of it with that kind of trigger event has triggered and not yet left the stack."""
    state = game.state
    stacked = (obj for obj in map(state.object, state.stack) if obj.kind is ObjectKind.TRIGGERED_ABILITY)
    texts = [(obj.now.abilities[0], obj.clause) for obj in stacked if obj.source == id]
    texts += [(trigger.text, trigger.clause) for trigger in state.triggers.values() if trigger.source == id]
    if kind is Pattern:
        return bool(texts)
    return any(isinstance(pattern, kind) for text in texts for pattern in game.triggered(*text).patterns)


def _for_attachments(game: Game, events: list[_Tidying]) -> Iterator[Proposal]:
    roles: dict[tuple[Seat, int], list[GameObject]] = {}
    for id in sorted(game.index.attachments):
        obj = game.state.objects[id]
        if obj.attached_to is None or obj.is_creature or not may_attach(game, obj, obj.attached_to):
            if is_bestowed(obj):
                events += [Attached(id, None, rule="702.103f"), BestowEnded(id, rule="702.103f")]
            elif "Aura" in obj.now.subtypes:
                yield ZoneChange(id, _GRAVEYARD, rule="704.5m")
            else:
                events.append(Attached(id, None, rule="704.5p" if obj.is_creature else "704.5n"))
        elif "Role" in obj.now.subtypes:
            roles.setdefault((obj.controller, obj.attached_to), []).append(obj)
    for worn in roles.values():
        yield from (
            ZoneChange(old.id, _GRAVEYARD, rule="704.5y") for old in sorted(worn, key=lambda r: r.timestamp)[:-1]
        )


def _legend_rule(game: Game) -> Procedure[list[Proposal]]:
    """CR 704.5j."""
    legends: dict[tuple[Seat, str], list[ObjectId]] = {}
    for obj in map(game.state.objects.__getitem__, game.state.battlefield):
        if "Legendary" not in obj.now.supertypes or not obj.now.name:  # CR 201.2a
            continue
        if game.ruled(IgnoresLegendRule, obj.id):
            game.unchecked.add(obj.id)  # That may end with no change to the permanent.
        elif obj.now.name:  # CR 201.2a
            legends.setdefault((obj.controller, obj.now.name), []).append(obj.id)
    losses: list[Proposal] = []
    for (seat, name), ids in legends.items():
        if len(ids) < 2:
            continue
        kept = yield from choose_entities(
            game, seat, ids, 1, 1, f"Choose which {name} to keep (the legend rule).", harmful=False
        )
        losses += [ZoneChange(id, _GRAVEYARD, rule="704.5j") for id in ids if id not in kept]
    return losses


def _world_rule(game: Game) -> list[Proposal]:
    """CR 704.5k: only the newest stays, and none if there is a tie."""
    state = game.state
    worlds = [obj for obj in map(state.objects.__getitem__, state.battlefield) if "World" in obj.now.supertypes]
    times = [state.log[obj.timestamp - 1].batch or obj.timestamp for obj in worlds]
    doomed = (obj for obj, time in zip(worlds, times, strict=True) if time < max(times) or times.count(time) > 1)
    return [ZoneChange(obj.id, _GRAVEYARD, rule="704.5k") for obj in doomed]


def _commanders_going_home(game: Game, objects: list[GameObject], touched: list[int]) -> Procedure[list[Proposal]]:
    """CR 903.9a."""
    moves: list[Proposal] = []
    for obj in objects:
        arrived = obj.commander and obj.zone in (_GRAVEYARD, Zone.EXILE) and obj.was in touched
        if arrived and (yield from confirm(game, obj.owner, f"Put {obj.now.name} into the command zone?", obj.id)):
            moves.append(ZoneChange(obj.id, Zone.COMMAND, rule="903.9a"))
    return moves
