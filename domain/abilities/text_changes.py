"""Text-changing effects (CR 612). An ability is a line of text, so the changed line is simply read again."""

from msgspec.structs import replace

from domain.abilities.changes import Change, Layer
from domain.abilities.context import Context
from domain.abilities.needs import Link, Place
from domain.abilities.node import Effect, Reads, Selector
from domain.abilities.subtypes import BASIC_LAND_TYPES, CREATURE_TYPES, land_abilities
from domain.engine.choices import choose_option
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.facts import WordChosen, WordKind
from domain.events.players import ActionPerformed
from domain.events.terms import COLOR_NAMES, COLORS
from domain.events.values import Characteristics
from domain.state.objects import GameObject

COLOR_WORDS = tuple(COLOR_NAMES[color] for color in COLORS)
WORDS = {"color word": COLOR_WORDS, "basic land type": tuple(BASIC_LAND_TYPES), "creature type": CREATURE_TYPES}


class TextChange(Change, frozen=True):
    layer = Layer.TEXT

    @property
    def disturbs_sources(self) -> bool:
        return True


def text_box(face: Characteristics) -> tuple[str, ...]:
    """Its abilities, but for those that its land types give it (CR 305.6)."""
    return tuple(line for line in face.abilities if line not in land_abilities(face.subtypes))


def _replace_word(draft: GameObject, ctx: Context, old: str, new: str) -> None:
    """CR 612.2."""
    now = draft.now
    subtypes = tuple(dict.fromkeys(new if word == old else word for word in now.subtypes))
    lines = [ctx.game.reader.reworded(line, old, new) for line in text_box(now)]
    draft.now = replace(now, subtypes=subtypes, abilities=(*lines, *land_abilities(subtypes)))


class ReplaceWord(TextChange, frozen=True):
    """With the words that `ChooseWordsToChange` noted."""

    def apply(self, draft: GameObject, ctx: Context) -> None:
        _replace_word(draft, ctx, ctx.chosen(WordKind.REPLACED), ctx.chosen(WordKind.REPLACEMENT))


class ReplaceColorWords(TextChange, frozen=True):
    """Each with that of the chosen color."""

    needs, reads = (Link(WordKind.COLOR),), Reads.THE_BOARD

    def apply(self, draft: GameObject, ctx: Context) -> None:
        for old in COLOR_WORDS if (color := ctx.chosen(WordKind.COLOR)) else ():
            _replace_word(draft, ctx, old, COLOR_NAMES[color])


class ChooseWordsToChange(Effect, frozen=True):
    kinds: tuple[str, ...]
    new: str = ""
    """If the text says which."""
    barred: str = ""
    """It can't be the new one."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        words = [word for kind in self.kinds for word in WORDS[kind]]
        old = words[(yield from choose_option(ctx.game, ctx.you, words, "Choose the word to replace.", ctx.source))]
        (alike,) = (WORDS[kind] for kind in self.kinds if old in WORDS[kind])
        words = [self.new] if self.new else [word for word in alike if word not in (old, self.barred)]
        pick = yield from choose_option(
            ctx.game, ctx.you, words, f"Replace {old} with what?", ctx.source, depends_on=PUBLIC
        )
        ctx.game.emit(ActionPerformed(ctx.you, f"choose to replace {old} with {words[pick]}"))
        ctx.note(WordChosen(WordKind.REPLACED, old), WordChosen(WordKind.REPLACEMENT, words[pick]))


class HasFullText(TextChange, frozen=True):
    """CR 612.6."""

    works_in, reads = Place.CONTINUOUS_CHANGE, Reads.THE_BOARD
    of: Selector
    lines: tuple[str, ...]
    """It has these too."""

    def apply(self, draft: GameObject, ctx: Context) -> None:
        for card in ctx.about(self.of):
            draft.now = replace(card.own, abilities=card.own.abilities + self.lines)


class HasTextBox(TextChange, frozen=True):
    """The one that its effect noted."""

    def apply(self, draft: GameObject, ctx: Context) -> None:
        if other := ctx.bindings.copied:
            draft.now = replace(draft.now, abilities=other.abilities + land_abilities(draft.now.subtypes))
