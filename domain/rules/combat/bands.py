"""Banding (CR 702.22)."""

from collections.abc import Iterator, Sequence

from domain.abilities.combat_restrictions import BandsWithOther
from domain.abilities.keywords import Keyword
from domain.engine.choices import choose_entities
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.combat import Banded
from domain.events.terms import Entity, ObjectId, Seat


def announce_bands(game: Game, seat: Seat, attacks: Sequence[tuple[ObjectId, Entity]]) -> Procedure[list[Banded]]:
    """CR 508.1e, 702.22c-d."""
    bands: list[Banded] = []
    if BandsWithOther not in game.index.keys and not any(_has_banding(game, id) for id, _ in attacks):
        return bands
    for defender in dict.fromkeys(defender for _, defender in attacks):
        free = [id for id, foe in attacks if foe == defender]
        while free[1:] and (band := (yield from _one_band(game, seat, free))):
            bands.append(Banded(tuple(band)))
            free = [id for id in free if id not in band]
    return bands


def _one_band(game: Game, seat: Seat, free: list[ObjectId]) -> Procedure[list[ObjectId]]:
    def choose(among: list[ObjectId], most: int, text: str) -> Procedure[list[ObjectId]]:
        return choose_entities(game, seat, among, 0, most, text, depends_on=PUBLIC)

    banding = [id for id in free if _has_banding(game, id)]
    if band := (yield from choose(banding, len(free), "Choose creatures with banding to attack as one band.")):
        others = [id for id in free if id not in banding]
        band += yield from choose(others, 1, "You may add one creature without banding to the band.")
        if band[1:]:
            return band
    for leader, others in _with_other(game, free):
        if band := (yield from choose(others, len(free), f"Choose any to band with {game.state.name(leader)}.")):
            return [leader, *band]
    return []


def _has_banding(game: Game, id: ObjectId) -> bool:
    return Keyword.BANDING in game.state.object(id).now.abilities


def _with_other(game: Game, creatures: Sequence[ObjectId]) -> Iterator[tuple[ObjectId, list[ObjectId]]]:
    """Each that has "bands with other" and that quality, with the others that have the quality."""
    for id in creatures:
        for rule, ctx in list(game.rules(BandsWithOther, id)):
            alike = [each for each in creatures if rule.quality.includes(each, ctx)]
            if id in alike and alike[1:]:
                yield id, [each for each in alike if each != id]


def takes_over_assignment(game: Game, opposed: Sequence[ObjectId]) -> bool:
    """Whether the controller of these divides the combat damage of what they fight (CR 702.22j-k)."""
    return any(_has_banding(game, id) for id in opposed) or any(_with_other(game, opposed))
