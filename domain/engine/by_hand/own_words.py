"""Telling a person's own words in a manual step from those of the game, so that the log need not hold the former.

A reference takes their place. The rules only ever compare such words, so they treat it as they would the words.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from msgspec.structs import replace

from domain.abilities.subtypes import SUBTYPES
from domain.cards.facts import FaceFacts
from domain.engine.by_hand.steps import ManualAction, Unfit, manual_step
from domain.engine.game import Game
from domain.events import by_hand as steps
from domain.events.inputs import ByHand, Correct
from domain.events.terms import CardType
from domain.events.values import split_manual
from domain.oracle.assisted import assisted_face
from domain.oracle.by_hand import is_instruction
from domain.oracle.cards import SUPERTYPES
from domain.oracle.reader import LONGEST_LINE, attempt
from domain.oracle.wording import lines_of
from domain.rules.continuous.layers import KEYWORD_COUNTERS

Refer: TypeAlias = Callable[[str], str]
"""Gives the reference for some words, and the same one for the same words."""

_COUNTERS = "age charge defense energy experience finality level lore loyalty poison rad shield stun ticket time"
"""Those that a rule or a keyword knows, whatever the cards say."""
_TERMS = " | ".join([*SUBTYPES, *SUPERTYPES, *CardType, "Tribal", "Token", *KEYWORD_COUNTERS, _COUNTERS])
_READ_EVEN_SO = re.compile(r"(~|\b(?:[Tt]argets?|graveyard|exile|spell|abilit(?:y|ies)|enters)\b)")
"""In text that is played by hand, these still say what can be targeted, and when the game waits."""
_UNNAMED = "Unnamed Token"
_WORDS = re.compile(r"[^\W_](?:.*[^\W_])?")


def with_references(game: Game, input: ByHand | Correct, refer: Refer) -> steps.HandStep:
    """A step that the engine would refuse is left as it is, so that it is refused for what was typed."""
    step = input.step
    if not isinstance(step, steps.Tokens | steps.Counters | steps.Grant):
        return step
    try:
        manual_step(game, input)
    except Unfit:
        return step
    manual = ManualAction(game, input.seat, (), input.judge if isinstance(input, Correct) else "")
    words = _Words("\n".join({*_readable(manual), _TERMS}), refer)
    if isinstance(step, steps.Counters):
        return replace(step, kind=words.term(step.kind)) if step.kind[0].isalpha() else step
    if isinstance(step, steps.Grant):
        ability = step.ability.strip()
        is_keywords = step.lose or _is_understood(f"Target permanent gains {ability[0].lower()}{ability[1:]}")
        return step if is_keywords else replace(step, ability=words.line(ability))
    return words.tokens(step) if step.type_line else step


def _readable(manual: ManualAction) -> Iterator[str]:
    """The player is shown what was stored, so a card that is hidden from them must make no difference to it."""
    state = manual.game.state
    for obj in state.objects.values():
        if manual.sees(obj) or (obj.owner == manual.seat and obj.card):
            card = state.cards.get(obj.card or "")
            yield from card.texts if card else ()
            for face in card.faces if card else (obj.own,):
                yield from (face.name, *face.subtypes, *face.abilities)


class _Words:
    def __init__(self, known: str, refer: Refer) -> None:
        self._known, self._refer = known, refer

    def term(self, words: str) -> str:
        is_known = re.search(rf"(?<!\w){re.escape(words)}(?!\w)", self._known, re.IGNORECASE)
        return words if is_known else self._refer(words)

    def tokens(self, step: steps.Tokens) -> steps.Tokens:
        name = step.name.strip()
        face = FaceFacts(name or _UNNAMED, step.type_line, text=step.text)
        type_line = re.sub(r"[\w'][\w'-]*", lambda word: self.term(word[0]), step.type_line)
        is_plain = all(word in (*type_line.split(), "Token") for word in name.split())
        lines: Iterable[str] = lines_of(face)
        if any(map(split_manual, assisted_face(face).abilities)):
            lines = (self.line(part) for line in lines for part in ([line] if attempt(line) else line.split("\n")))
        text = "\n".join(lines)
        # An understood "named …" must still find the token.
        name = name if is_plain or f"named {name}" in text else self.term(name)
        return replace(step, name=name, type_line=type_line, text=text)

    def line(self, line: str) -> str:
        """It keeps an understood cost or trigger, and each sentence that the engine could carry out."""
        if attempt(line) or attempt(_as_sentence(line)) or attempt(line[0].upper() + line[1:]):
            return line
        if line.rstrip(".") in self._known:
            return line
        marked = assisted_face(FaceFacts(_UNNAMED, "Enchantment", text=line)).abilities
        head = parts[0] if len(marked) == 1 and (parts := split_manual(marked[0])) and line.startswith(parts[0]) else ""
        rest = line.removeprefix(head)
        # Of a list of keywords, the known ones work as usual.
        pieces = re.split("([,;] )" if len(marked) > 1 else r"((?<=\.) )", rest)
        shown = "".join(piece if _is_understood(piece) else self._sentence(piece) for piece in pieces)
        return head + (shown if len(shown) < LONGEST_LINE // 4 else self._span(rest))

    def _sentence(self, sentence: str) -> str:
        pieces = _READ_EVEN_SO.split(sentence)
        return "".join(piece if at % 2 else self._span(piece) for at, piece in enumerate(pieces))

    def _span(self, text: str) -> str:
        return _WORDS.sub(lambda found: self._refer(found[0]), text)


def _as_sentence(text: str) -> str:
    return text[:1].upper() + text[1:].rstrip(".") + "."


def _is_understood(piece: str) -> bool:
    return bool(_WORDS.search(piece)) and (
        is_instruction(_as_sentence(piece), attempt) or bool(attempt(piece[0].upper() + piece[1:]))
    )
