"""Words and numbers that several players each choose, openly or in secret, and guesses."""

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.effects.words import ChooseWord
from domain.abilities.filters import OfChosen
from domain.abilities.needs import Needs
from domain.abilities.node import Condition, Effect, Filter, Selector
from domain.engine.choices import ask, choose_option, confirm, whoever_is_left
from domain.engine.limits import MOST_X
from domain.engine.prompts import ChooseNumber, Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.facts import WordChosen, WordKind
from domain.events.players import ActionPerformed
from domain.events.slots import Quantity
from domain.events.terms import COLOR_NAMES, Purpose, Seat
from domain.state.objects import GameObject


class ChooseAnyNumber(ChooseWord, frozen=True):
    least: int = 0

    def word(self, ctx: Context) -> Procedure[WordChosen]:
        text = ctx.asking(f"Choose a number: {ctx.text}")
        prompt = ChooseNumber(
            self.least,
            MOST_X,
            seat=ctx.you,
            purpose=Purpose.NUMBER,
            text=text,
            source=ctx.source,
            default=(self.least,),
        )
        _, picks = yield from ask(ctx.game, lambda: prompt)
        return WordChosen(self.name, str(picks[0]))


class ChooseNameAmong(ChooseWord, frozen=True, kw_only=True):
    """That of one of some cards that everybody can see. With none, no name is chosen."""

    among: Selector

    def word(self, ctx: Context) -> Procedure[WordChosen]:
        names = sorted({name for card in ctx.about(self.among) for name in card.now.names}) or [""]
        pick = yield from choose_option(ctx.game, ctx.you, names, ctx.asking("Choose a card name."), depends_on=PUBLIC)
        return WordChosen(self.name, names[pick])


class EachChooses(Effect, frozen=True):
    """In turn order (CR 101.4). Secret choices are told only once all have been made."""

    who: Selector
    choice: ChooseWord
    secret: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        seats, untold = self.who.select(ctx), []
        for seat in (seat for seat in ctx.state.in_turn_order() if seat in seats):
            chosen = yield from whoever_is_left(ctx.by(seat), self.choice.word)
            ctx.note(replace(chosen, player=seat))
            word = COLOR_NAMES[chosen.word] if chosen.kind is WordKind.COLOR else chosen.word
            untold.append(ActionPerformed(seat, f"choose {word}"))
            if not self.secret:
                ctx.game.emit(untold.pop())
        for choice in untold:
            ctx.game.emit(choice)


class OfOwnChoice(Filter, frozen=True):
    """Of the color, type or name that its controller chose, or its owner if it has none (CR 108.4a)."""

    test_of: OfChosen

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.test_of.test(obj, ctx.by(obj.controller))


class Guess(Effect, frozen=True):
    """The actor says whether they think that something is so."""

    notes, is_choice = (Quantity.GUESSED_RIGHT,), True
    so: Condition
    words: str

    def resolve(self, ctx: Context) -> Procedure[None]:
        seat, thinks_so = yield from whoever_is_left(ctx, self._guess)
        ctx.game.emit(ActionPerformed(seat, f"answer {'yes' if thinks_so else 'no'}"))
        ctx.bind_number(Quantity.GUESSED_RIGHT, int(thinks_so == self.so.holds(ctx)))

    def _guess(self, ctx: Context) -> Procedure[tuple[Seat, bool]]:
        return ctx.you, (yield from confirm(ctx.game, ctx.you, f"Do you guess that {self.words}?", ctx.source))


class GuessedRight(Condition, frozen=True):
    def holds(self, ctx: Context) -> bool:
        return bool(ctx.number(Quantity.GUESSED_RIGHT))

    @property
    def needs(self) -> Needs:
        return (Quantity.GUESSED_RIGHT,)
