"""Choosing a word: a color, a type, a card name, a number, or one of some that the text lists."""

from msgspec.structs import replace

from domain.abilities.amounts import ZERO
from domain.abilities.context import Context
from domain.abilities.effects.flow import By
from domain.abilities.filters import OfChosen, OfSubtype
from domain.abilities.kinds import Resolving
from domain.abilities.needs import Link, Needs, Place
from domain.abilities.node import Amount, Condition, Effect, Filter, Node, Reads
from domain.abilities.picks import Chosen, Target
from domain.abilities.selectors import Union
from domain.abilities.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES, PLANESWALKER_TYPES, SUBTYPES
from domain.engine.choices import ask, choose_option, whoever_is_left
from domain.engine.prompts import Choose, Option, Procedure
from domain.events.facts import WordChosen, WordKind
from domain.events.objects import Noted, Revealed
from domain.events.terms import COLOR_NAMES, COLORS, CardType, Purpose, Seat
from domain.events.values import Characteristics
from domain.state.objects import GameObject
from domain.state.state import State

_WORDS = {
    "creature type": CREATURE_TYPES,
    "basic land type": tuple(BASIC_LAND_TYPES),
    "land type": tuple(word for word, type in SUBTYPES.items() if type is CardType.LAND),
    "card type": tuple(map(str, CardType)),
    "planeswalker type": PLANESWALKER_TYPES,
}


class ChooseWord(Effect, frozen=True):
    """A permanent remembers it for its linked abilities."""

    works_in, is_choice = Place.INSTRUCTIONS | Place.COST, True
    kind: str
    options: tuple[str, ...] = ()
    """If not every word of that kind may be chosen."""
    lasting: bool = True
    """False for "of your choice", which is for one instruction only."""

    @property
    def name(self) -> WordKind:
        return WordKind(self.kind.split()[-1])

    def word(self, ctx: Context) -> Procedure[WordChosen]:
        colors = self.kind == "color"
        words = self.options or (tuple(COLORS) if colors else _WORDS[self.kind])
        labels, purpose = ([COLOR_NAMES[word] for word in words], Purpose.COLOR) if colors else (words, Purpose.OPTION)
        pick = yield from choose_option(
            ctx.game, ctx.you, labels, ctx.asking(f"Choose a {self.kind}."), ctx.source, purpose
        )
        return WordChosen(self.name, words[pick])

    def resolve(self, ctx: Context) -> Procedure[None]:
        if len(ctx.actors) > 1:
            for seat in ctx.each_actor():
                ctx.note(replace((yield from self.word(ctx)), player=seat))
            return
        ctx.note(chosen := (yield from whoever_is_left(ctx, self.word)))
        if self.lasting and ctx.source in ctx.game.state.objects:
            ctx.game.emit(Noted(ctx.source, chosen))

    @property
    def links(self) -> Needs:
        return (Link(self.name),)

    def flaw(self, ability: Node) -> str | None:
        """Where several players choose, each one's word is at hand only while that player chooses objects."""
        for by in (node for node in ability.walk() if isinstance(node, By) and self in node.effect.walk()):
            if not by.who.specific or by.who.contains(Union) or (isinstance(by.who, Target) and by.who.most):
                own = sum(part.contains(OfChosen) for part in by.walk() if isinstance(part, Chosen))
                if not isinstance(ability, Resolving) or own != sum(self.links == n.needs for n in ability.walk()):
                    return "is done by several players, and the text does not say whose word it means"
        return None


class ChooseColors(ChooseWord, frozen=True):
    """ "The color or colors of your choice", or just so many."""

    least: int = 1
    most: int = len(COLORS)

    def word(self, ctx: Context) -> Procedure[WordChosen]:
        options, text = tuple(Option(COLOR_NAMES[color]) for color in COLORS), ctx.asking("Choose the colors.")
        limits, default = (self.least, self.most), tuple(range(self.least))
        prompt = Choose(
            options, *limits, seat=ctx.you, purpose=Purpose.COLOR, text=text, source=ctx.source, default=default
        )
        _, picks = yield from ask(ctx.game, lambda: prompt)
        return WordChosen(self.name, "".join(COLORS[pick] for pick in sorted(picks)))


class OfAnyChosen(Filter, frozen=True):
    """Of a type that any of several players chose."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        words = (each for each in ctx.bindings.values if isinstance(each, WordChosen))
        return any(OfSubtype(each.word).test(obj, ctx) for each in words if each.kind is WordKind.TYPE)


class ChooseName(ChooseWord, frozen=True):
    """CR 201.4. To list the game's cards would show the other decks, so a player picks one they know or writes one in.

    For the same reason a name that breaks the restriction is not refused. It is `barred`, and matches nothing.
    """

    restriction: tuple[Filter, ...] = ()
    words: str = "a card name"

    def word(self, ctx: Context) -> Procedure[WordChosen]:
        state, seat = ctx.game.state, ctx.you
        fitting = {face.name: self._fits(face, ctx) for card in state.cards.values() for face in card.faces}
        faces = (face.name for card in _known_cards(state, state.decider(seat)) for face in state.cards[card].faces)
        names = list(dict.fromkeys(filter(fitting.get, faces))) or [_NO_CARD]
        prompt = Choose(
            tuple(map(Option, names)),
            write_in=True,
            seat=seat,
            purpose=Purpose.OPTION,
            text=ctx.asking(f"Choose {self.words}."),
            source=ctx.source,
            default=(0,),
        )
        _, picks = yield from ask(ctx.game, lambda: prompt)
        name = prompt.written(picks) or names[picks[0]]
        return WordChosen(self.name, name, barred=not fitting.get(name, not name.endswith(" Token")))  # CR 111.4

    def _fits(self, face: Characteristics, ctx: Context) -> bool:
        card = replace(ctx.this, own=face, now=face)
        return all(test.test(card, ctx) for test in self.restriction)


_NO_CARD = "A card that is not in this game"


def _known_cards(state: State, seat: Seat) -> list[str]:
    """The other players' cards that this one has seen, then their own that they have."""
    shown = {id for look in state.history.this_game(Revealed) if seat in (look.to or (seat,)) for id in look.objects}
    cards = (obj for obj in (*state.objects.values(), *state.former.values()) if obj.card)
    seen = (
        obj for obj in cards if obj.id in shown or (not obj.face_down and (obj.seen_by is None or seat in obj.seen_by))
    )
    return [name for _, name in sorted({(obj.owner == seat, obj.card) for obj in seen})]


class ChosenNumber(Amount, frozen=True):
    needs = (Link(WordKind.NUMBER),)
    reads = Reads.THE_BOARD

    def value(self, ctx: Context) -> int:
        return int(ctx.chosen(WordKind.NUMBER) or 0)


class WordIs(Condition, frozen=True):
    """An anchor word was chosen (CR 614.12c)."""

    reads = Reads.THE_BOARD
    word: str

    def holds(self, ctx: Context) -> bool:
        return ctx.chosen(WordKind.ANCHOR) == self.word


class NoteNumber(ChooseWord, frozen=True):
    """It is remembered as a chosen number is."""

    amount: Amount = ZERO

    def word(self, ctx: Context) -> Procedure[WordChosen]:
        yield from ()
        return WordChosen(self.name, str(self.amount.value(ctx)))
