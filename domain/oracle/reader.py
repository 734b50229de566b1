"""Reads lines of the rules language into abilities. Each is read once, when it is first needed."""

import re
from functools import lru_cache

from msgspec.structs import replace

import domain.oracle.grammar  # noqa: F401 (it fills the categories)
from domain.abilities import kinds, scripts
from domain.abilities.ability_set import Abilities
from domain.abilities.casting_abilities import AlternativeCost, OpeningHandAction
from domain.abilities.changes import DefineSize, GainAbilities
from domain.abilities.context import CHOSEN_PLAYERS_PROTECTION
from domain.abilities.effects.flow import Sequence
from domain.abilities.mana_uses import ManaUse
from domain.abilities.node import Effect
from domain.abilities.restrictions import AsItTurns
from domain.abilities.selectors import Linked, Source
from domain.engine.proposals import Replacement
from domain.events.values import split_manual
from domain.oracle import restatements
from domain.oracle.by_hand import read_marked
from domain.oracle.grammar.lines import KEYWORDS, LINE
from domain.oracle.grammar.spending import SPENDING
from domain.oracle.linking import link
from domain.oracle.printed import in_printed_words
from domain.oracle.rewording import as_noted, split_note, with_note, wordings
from domain.oracle.syntax import Ambiguous, NotUnderstood, require
from domain.oracle.tokens import Tokens, has_ability_word
from domain.oracle.validation import Refused, validate
from domain.oracle.validation.quoted import granted_lines

LONGEST_LINE = 2000
"""Characters. The longest real ability has under a thousand."""


class Unsupported(Exception):
    """Some text is not understood, or cannot be carried out."""

    def __init__(self, text: str, line: str, reason: str = "") -> None:
        super().__init__(text, line, reason)
        self.text = text
        """The first sentence that is not understood."""
        self.line = line
        self.reason = reason
        """Why the rules could not carry it out, if its words were understood."""

    def __str__(self) -> str:
        return f"not understood: {self.text}"


@lru_cache(2**16)
def read(line: str) -> tuple[kinds.Ability, ...]:
    """The abilities of one line. Raises Unsupported unless every word is understood."""
    if len(line) > LONGEST_LINE:
        raise Unsupported(line[:100] + "…", line)
    if marked := split_manual(line):
        if found := read_marked(line, *marked, attempt):
            return found
        raise Unsupported(marked[0], line)
    texts = [line] if (said := restated(line)) == line else said.split("\n\n")
    parts = [(part, tokens) for tokens in map(Tokens, texts) for part in _parsed(tokens, line)]
    try:
        # Events name an ability by its line, which must therefore lead to only one.
        require(len(texts) == 1 or sum(_is_named_by_events(part) for part, _ in parts) < 2)
        return tuple(ability for part, tokens in parts for ability in _finished(part, tokens, line))
    except NotUnderstood:
        raise Unsupported(line, line) from None
    except Refused as refusal:
        raise Unsupported(line, line, str(refusal)) from None


def _parsed(tokens: Tokens, line: str) -> tuple[kinds.Ability | str, ...]:
    try:
        meaning = LINE.read(tokens)
    except RecursionError:
        meaning = None
    except Ambiguous as tie:
        raise Unsupported(str(tie), line) from None
    if meaning is None:
        raise Unsupported(tokens.sentence_at(tokens.furthest), line)
    return meaning


def attempt(line: str) -> tuple[kinds.Ability, ...]:
    """Nothing if the line is not understood."""
    try:
        return read(line)
    except Unsupported:
        return ()


def _finished(part: kinds.Ability | str, tokens: Tokens, line: str) -> list[kinds.Ability]:
    if isinstance(part, str):
        return [replace(found, keyword=line) if isinstance(found, kinds.Activated) else found for found in read(part)]
    ability = link(part, tokens)
    if tokens.text != line:
        ability = in_printed_words(ability, tokens.text, as_noted(line))
    validate(ability)
    for granted in granted_lines(ability):
        own = isinstance(ability, kinds.Static) and ability.effects[0].subject == Source()
        if any(
            isinstance(found, kinds.Spell)
            or (found.contains(Linked) and not own and granted != CHOSEN_PLAYERS_PROTECTION)
            for found in read(granted)
        ):
            raise Unsupported(granted, line)
        # A granted ability defines no characteristic (CR 604.3a), so it would apply in the wrong layer.
        require(not ability.contains(GainAbilities) or not any(found.contains(DefineSize) for found in read(granted)))
    if isinstance(ability, AlternativeCost) and ability.on_entering:
        read(ability.on_entering)
    for node in ability.walk():
        if isinstance(node, OpeningHandAction | AsItTurns):
            read(node.instructions)
    if isinstance(ability, kinds.Activated) and has_ability_word(line):
        ability = replace(ability, keyword=line)
    return [replace(ability, text=line) if isinstance(ability, kinds.Resolving) else ability]


def split_keywords(line: str) -> tuple[str, ...]:
    try:
        return KEYWORDS.read(Tokens(line)) or (line,)
    except Ambiguous:
        return (line,)  # `read` reports it.


@lru_cache(2**16)
def abilities(lines: tuple[str, ...]) -> Abilities:
    return Abilities([(line, ability) for line in lines for ability in read(line)])


@lru_cache(2**16)
def resolving(text: str) -> kinds.Resolving:
    """For a static ability, the lasting effects and triggers that its replacement effects can leave behind."""
    found = next(ability for ability in read(text) if _is_named_by_events(ability))
    if isinstance(found, kinds.Resolving):
        return found
    replacements = (node for node in found.walk() if isinstance(node, Replacement))
    effects = tuple(part for node in replacements for part in node.children() if isinstance(part, Effect))
    return kinds.Spell(text=text, script=scripts.Script(Sequence(effects)))


def _is_named_by_events(part: kinds.Ability | str) -> bool:
    return isinstance(part, kinds.Resolving) or (isinstance(part, kinds.Static) and part.contains(scripts.Outlasting))


@lru_cache(2**10)
def spendable_on(restriction: str) -> ManaUse:
    use = SPENDING.read(Tokens(restriction))
    assert use is not None
    return use


def restated(line: str) -> str:
    """The line as the grammar is to read it, with any changes of words that are noted in it."""
    if not (noted := split_note(line)):
        return restatements.restated(line)
    text, old, new, spliced = noted
    changed = "\n\n".join(reworded(part, old, new) for part in restated(text).split("\n\n"))
    return f"{changed}\n{restated(spliced)}" if spliced else changed


@lru_cache(2**12)
def reworded(line: str, old: str, new: str) -> str:
    """A restatement is found by the real text, so a restated line or quotation keeps that and gains a note.

    A line that would not be understood stays as it is, so that the game can go on.
    """
    if old == new or next(wordings(line, old, new)) == line:
        return line
    if (said := restated(line)) != line:
        return line if restated(noted := with_note(line, old, new)) == said else noted
    quoted = [text for text in re.findall(r'"([^"]*)"', line) if restated(_sentence(text)) != _sentence(text)]
    outline = line
    for nth, text in enumerate(quoted):
        outline = outline.replace(f'"{text}"', f'"{nth}"')
    for wording in wordings(outline, old, new):
        for nth, text in enumerate(quoted):
            changed = reworded(_sentence(text), old, new)[:-1] + text[len(text.rstrip(",.")) :]
            wording = wording.replace(f'"{nth}"', f'"{changed}"')
        if attempt(wording):
            return wording
    return line


def _sentence(quotation: str) -> str:
    return quotation.rstrip(",.") + "."
