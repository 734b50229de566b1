"""The ways in which a card could be cast: its faces, its alternative costs, and the permissions that exile gives."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.abilities.keywords import Keyword
from domain.abilities.kinds import AlternativeCost, Cost
from domain.events.objects import Noted
from domain.events.terms import CardType, ObjectId, Purpose, Seat, Zone
from domain.events.values import Characteristics, Note
from domain.rules import layers
from domain.rules.casting import Casting
from domain.rules.choices import choose_option
from domain.rules.game import Game
from domain.rules.prompts import Procedure
from domain.state.objects import GameObject

FREE = AlternativeCost("free", Cost(), "Without paying its mana cost")
EITHER_FACE = ("split", "aftermath", "room", "adventure", "modal_dfc")


def playable_faces(game: Game, obj: GameObject) -> list[tuple[int | None, Characteristics]]:
    """What a card can be played as, with the index of the face if that is not its usual self."""
    card = game.state.cards.get(obj.card)
    if card is None or card.layout not in EITHER_FACE:
        return [(None, obj.own)]
    faces = [(None if face == card.usual else face, printed) for face, printed in enumerate(card.faces)]
    return [*faces, (None, obj.own)] if obj.zone is Zone.HAND and Keyword.FUSE in obj.own.abilities else faces


def ways_to_cast(game: Game, seat: Seat, obj: GameObject, *, permitted: bool) -> Iterator[Casting]:
    """If `permitted` to cast it from where it is, its usual ways; and any way that is a permission of its own."""
    for face, printed in playable_faces(game, obj):
        here = game.abilities(obj if face is None else _as_face(game, obj, printed)).of(AlternativeCost)
        # These function on the stack, where the card has its abilities again (CR 113.6d).
        alternatives = game.reader.abilities(printed.abilities).of(AlternativeCost)
        aftermath = any(way.keyword == "aftermath" for way in alternatives)
        ways = [way for way in here if way.zone is obj.zone and way.offered and obj.owner == seat]
        if permitted:
            ways += [way for way in dict.fromkeys(alternatives + here) if way.zone is None and way.offered]
        if permitted and not aftermath and CardType.LAND not in printed.types:
            yield Casting(seat, obj.id, face, printed)
        for way in ways:
            form = way.form(printed if way.face is None else game.state.cards[obj.card].faces[way.face])
            if CardType.LAND not in form.types:
                yield Casting(seat, obj.id, way.face or face, form, way)


def _as_face(game: Game, obj: GameObject, printed: Characteristics) -> GameObject:
    """With the abilities that effects would give or take if the card were only that face."""
    supposed = replace(obj, own=printed, now=printed)
    return layers.compute(game, [supposed]).get(obj.id, supposed)


def usual_ways(game: Game, seat: Seat, obj: GameObject) -> list[Casting]:
    """Those that another effect's permission opens."""
    castings = ways_to_cast(game, seat, obj, permitted=True)
    return [each for each in castings if not each.way or not each.way.zone or each.way.keyword == "aftermath"]


def without_paying(castings: Iterable[Casting], instead: AlternativeCost = FREE) -> Iterator[Casting]:
    """Only one alternative cost can apply (CR 118.9a), and with no cost to pay X is 0 (CR 107.3b)."""
    for casting in castings:
        if (way := casting.way) is None:
            yield replace(casting, way=instead)
        elif way.cost is None:  # Prototype and aftermath are not alternative costs.
            yield replace(casting, way=replace(way, cost=instead.cost, label=f"{instead.label}: {way.label}"))


def by_keyword(game: Game, seat: Seat, obj: GameObject, keyword: str) -> list[Casting]:
    """With an alternative cost that only its own keyword's other abilities offer."""
    ways = game.abilities(obj).of(AlternativeCost)
    return [Casting(seat, obj.id, None, obj.own, way) for way in ways if way.keyword == keyword][:1]


def allow_later(game: Game, id: ObjectId, keyword: str, seat: Seat) -> None:
    """Notes on a card in exile that the keyword lets this player cast it from there."""
    if (card := game.state.objects.get(id)) and card.zone is Zone.EXILE:
        game.emit(Noted(id, Note(keyword, (seat,), game.state.turn)))


def from_exile(game: Game, seat: Seat, obj: GameObject) -> Iterator[Casting]:
    """CR 715.3d, 701.65a, 702.143a, 702.170d, 702.185a."""
    for note in obj.notes:
        if note.entities != (seat,):
            continue
        usual, later = ways_to_cast(game, seat, obj, permitted=True), note.number < game.state.turn
        if note.name == "adventure":
            yield from (casting for casting in usual if casting.face is None)
        elif note.name == "airbend":
            yield from without_paying(usual, AlternativeCost("airbend", Cost("{2}"), "For {2}"))
        elif note.name == "warp" and later:
            yield from usual
        elif note.name == "foretell" and later:
            yield from by_keyword(game, seat, obj, "foretell")
        elif note.name == "plot" and later:
            yield from (replace(each, as_sorcery=True) for each in without_paying(usual, replace(FREE, keyword="plot")))


def castings_during_resolution(game: Game, seat: Seat, id: ObjectId, *, free: bool) -> list[Casting]:
    """CR 608.2g."""
    ways = usual_ways(game, seat, game.state.objects[id])
    return [casting for casting in (without_paying(ways) if free else ways) if casting.is_possible(game)]


def choose_casting(game: Game, castings: list[Casting]) -> Procedure[Casting]:
    labels = [f"{c.printed.name}: {c.action.text}".removesuffix(": ") for c in castings]
    first = castings[0]
    pick = yield from choose_option(game, first.seat, labels, "Cast it how?", first.card, Purpose.WAY_TO_CAST)
    return castings[pick]
