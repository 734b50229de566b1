"""Answers a player's prompts from their list of answers, and otherwise by the default policy."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import dropwhile, takewhile
from typing import TypeVar

from msgspec import UNSET
from msgspec.structs import replace

from domain.abilities.mana_cost import symbols
from domain.abilities.scripts import Modes
from domain.cards.names import name_key
from domain.engine.prompts import Action, ActionKind, Choose, ChooseNumber, Divide, Option, Picks
from domain.events.terms import COLOR_NAMES, Entity, Purpose
from domain.oracle import reader
from server.scenarios import defaults, wording
from server.scenarios.plays import is_way
from server.scenarios.schema import Reference, Reply
from server.scenarios.table import Table, described

T = TypeVar("T")
_BULLET = re.compile(r"•|\n\+ |\n(?=\{P\})")


class Answers:
    def __init__(self, replies: Sequence[Reply], table: Table, *, strict: bool) -> None:
        self.unused = list(replies)
        self.defaulted: list[str] = []
        """The questions that had no answer."""
        self.missed_an_offer = False
        """There was too little left to pay an optional cost that was to be paid."""
        self._table, self._strict = table, strict
        self._amounts: dict[Entity, int] = {}

    def take(self, fit: Callable[[Reply], T | None]) -> T | None:
        """Uses up the first answer that fits, and returns what it comes to."""
        for index, reply in enumerate(self.unused):
            if (found := fit(reply)) is not None:
                del self.unused[index]
                return found
        return None

    def skip_refusal(self, prompt: Choose) -> None:
        """An optional cost that cannot be paid has one outcome, which uses up a "no" if the scenario is strict."""
        self.missed_an_offer |= not prompt.options and any(reply.yes for reply in self.unused[:1])
        if self._strict and not prompt.options and self.unused[:1] and self.unused[0].yes is False:
            del self.unused[0]

    def number(self, prompt: ChooseNumber) -> Picks:
        forced = prompt.least == prompt.most
        if forced and not self._strict:
            return prompt.default
        picks = self.take(lambda r: None if r.number is None or prompt.fault((r.number,)) else (r.number,))
        if picks is None and not forced:
            self.defaulted.append(prompt.text)
        return picks or (prompt.most,)

    def divide(self, prompt: Divide) -> Picks:
        stated, self._amounts = self._amounts, {}
        shares = tuple(0 if option.entity is None else stated.get(option.entity, 0) for option in prompt.options)
        if not prompt.fault(shares):
            return shares
        found = self._counted(prompt) or self._from_amounts(prompt)
        if found is None:
            self.defaulted.append(prompt.text)
        return found or _default_division(prompt)

    def _from_amounts(self, prompt: Divide) -> Picks | None:
        """From one answer, or from several in a row. An empty list is the default division."""
        for start, reply in enumerate(self.unused):
            run = [reply, *takewhile(_has_amounts, self.unused[start + 1 :])] if _has_amounts(reply) else [reply]
            for count in range(1, len(run) + 1) if _references(reply) is not None else ():
                references = [reference for each in run[:count] for reference in _references(each) or ()]
                if (shares := self._shares(references, prompt)) is not None:
                    del self.unused[start : start + count]
                    return shares
        return None

    def _shares(self, references: Sequence[Reference], prompt: Divide) -> Picks | None:
        if not references:
            return ()
        picks = self._picks(references, prompt.options, ()) or []
        amounts = {pick: described(reference).amount or 0 for pick, reference in zip(picks, references, strict=False)}
        shares = tuple(amounts.get(index, 0) for index in range(len(prompt.options)))
        return None if prompt.fault(shares) else shares

    def _counted(self, prompt: Divide) -> Picks | None:
        """From a number for each recipient, or else a color for each mana. What the numbers leave goes to the last."""
        count = len(prompt.options)
        onwards = dropwhile(lambda reply: reply.number is None, self.unused)
        run = list(takewhile(lambda reply: reply.number is not None, onwards))
        readings = []
        for replies in (run[:count], run[: count - 1]):
            numbers = [reply.number or 0 for reply in replies] + [0] * (count - len(replies))
            numbers[-1] += (prompt.total - sum(numbers)) * (len(replies) < count)
            readings.append((replies, tuple(numbers)))
        colors = [reply for reply in self.unused if reply.color][: prompt.total]
        readings.append((colors, tuple(sum(r.color == option.label for r in colors) for option in prompt.options)))
        for replies, shares in readings:
            if replies and not prompt.fault(shares):
                for reply in replies:
                    self.unused.remove(reply)
                return shares
        return None

    def choose(self, prompt: Choose, targets: list[Reference | tuple[()]], needed: Entity | None = None) -> Picks:
        """`targets` are those of the action being taken, and are used up as they are picked. The default policy
        gives up what is `needed` last."""
        if prompt.write_in and (written := self.take(partial(self._written, prompt=prompt))):
            return written
        # The engine asks "you may cast" or "you may copy" and "which?" as one question.
        offer = prompt.purpose is Purpose.OBJECTS and prompt.most and prompt.text.startswith("You may")
        before_yes = takewhile(lambda reply: reply.yes is None, self.unused)
        may_stop = bool(offer) and any(() in (reply.choose, reply.objects) for reply in before_yes)
        if offer and (accepts := self.take(lambda reply: reply.yes)) is not None:
            if not accepts:
                return ()
            prompt = prompt if may_stop else replace(prompt, least=1)
        if offer and prompt.most == 1 and (first := self._first_of_several(prompt)):
            return first
        picked: list[int] = []
        no_more = self._stated_targets(prompt, targets, picked)
        forced = prompt.least == len(prompt.options) and not (prompt.ordered and prompt.least > 1)
        while not no_more and len(picked) < prompt.most and (self._strict or not forced):
            before = self.unused[:]
            more = self.take(partial(self._fit, prompt=prompt, picked=picked))
            if more is None:
                break
            picked += more
            no_more = not more or (len(picked) >= prompt.least and _ends_a_division(before, self.unused))
        if not (picked or no_more or forced):
            self.defaulted.append(prompt.text)
        no_more |= any(prompt.options[pick].entity in self._amounts for pick in picked)
        if offer and not no_more:
            prompt = replace(prompt, least=1)
        picks = defaults.complete(prompt, picked, self._table.state, no_more=no_more, needed=needed)
        # A prompt wants cards from the top down; a scenario names them in the order in which they are put there.
        on_top = prompt.purpose is Purpose.ORDER and "bottom" not in prompt.text
        return tuple(reversed(picks) if on_top and picked else picks)

    def _written(self, reply: Reply, prompt: Choose) -> Picks | None:
        """A card name, from the list if it is there. Another card of the game is written in."""
        if listed := self._fit(reply, prompt, []):
            return tuple(listed)
        names = (face.name for card in self._table.state.cards.values() for face in card.faces)
        name = next((name for name in names if reply.option and name_key(name) == name_key(reply.option)), None)
        return (len(prompt.options), *map(ord, name)) if name else None

    def _first_of_several(self, prompt: Choose) -> Picks:
        """The engine asks for spells to cast one at a time, where an answer may name them all."""
        for index, reply in enumerate(self.unused):
            if reply.choose and (picks := self._picks(reply.choose, prompt.options, ())):
                if len(picks) == 1:
                    break
                self.unused[index] = replace(reply, choose=reply.choose[1:])
                return (picks[0],)
        return ()

    def _stated_targets(self, prompt: Choose, targets: list[Reference | tuple[()]], picked: list[int]) -> bool:
        """Says whether an empty list ended them."""
        while targets and len(picked) < prompt.most:
            target = targets[0]
            more = [] if isinstance(target, tuple) else self._picks([target], prompt.options, picked)
            if more is None:
                break
            self._note_amounts([] if isinstance(target, tuple) else [target], more, prompt)
            del targets[0]
            if not more:
                return True
            picked += more
        return False

    def _fit(self, reply: Reply, prompt: Choose, picked: list[int]) -> list[int] | None:
        """The options that the answer picks; none if it says "no more"."""
        references = reply.objects
        if reply.choose is not None and prompt.purpose is not Purpose.TARGETS:
            references = reply.choose
        ends = prompt.purpose is Purpose.MODES and reply.mode is None
        if ends or (references == () and prompt.purpose is not Purpose.MODES):
            return [] if len(picked) >= prompt.least else None
        if references:
            known_by_source = prompt.purpose in (Purpose.TRIGGER_ORDER, Purpose.REPLACEMENT)
            if len(picked) + len(references) > prompt.most or (known_by_source and reply.choose is None):
                return None
            divided = any(prompt.options[pick].entity in self._amounts for pick in picked)
            if divided and any(described(reference).amount is None for reference in references):
                return None  # It is for a later target, which has no share.
            more = self._picks(references, prompt.options, picked)
            self._note_amounts(references, more or [], prompt)
            return more
        free = {index: option for index, option in enumerate(prompt.options) if index not in picked}
        return self._named(reply, prompt, free)[:1] or None

    def _named(self, reply: Reply, prompt: Choose, free: dict[int, Option]) -> list[int]:
        table, purpose = self._table, prompt.purpose
        if reply.yes is not None:
            two_fixed = len(prompt.options) == 2 and purpose in (Purpose.YES_OR_NO, Purpose.OPTION)
            return [0 if reply.yes else 1] if two_fixed else []
        if reply.trigger and purpose is Purpose.TRIGGER_ORDER:
            texts = [(i, o.label, "" if o.entity is None else table.state.name(o.entity)) for i, o in free.items()]
            chapters = [i for i, option in free.items() if table.labelled(reply.trigger, option.label, option.entity)]
            return table.worded(reply.trigger, texts) or chapters
        return [index for index, option in free.items() if self._names(reply, option, prompt)]

    def _names(self, reply: Reply, option: Option, prompt: Choose) -> bool:
        label = name_key(option.label)
        if reply.mode is not UNSET:
            return prompt.purpose is Purpose.MODES and reply.mode == self._printed_mode(option, prompt)
        if reply.number is not None:
            return prompt.purpose is Purpose.OPTION and label == str(reply.number)
        if reply.color:
            mana = {COLOR_NAMES.get(symbol) for symbol in symbols(option.label)}
            return label == reply.color or (prompt.purpose is Purpose.MANA and mana == {reply.color})
        if reply.option and prompt.purpose in (Purpose.TRIGGER_ORDER, Purpose.REPLACEMENT):
            return self._table.labelled(reply.option, option.label, option.entity)
        if reply.option and prompt.purpose is Purpose.MODES:  # A restatement may offer a choice of keyword as modes.
            return f" {name_key(reply.option)} " in f" {label} "
        if reply.option:
            return option.entity is None and f"{label} ".startswith(f"{name_key(reply.option)} ")
        if prompt.purpose is not Purpose.WAY_TO_CAST:
            return False
        face, _, way = option.label.partition(": ")
        if reply.face:
            return name_key(face) == name_key(reply.face)
        keyword = "free" if way.startswith("Without paying") else ""
        return bool(reply.way) and is_way(Action(ActionKind.CAST, prompt.source or 0, way, keyword), reply, self._table)

    def _printed_mode(self, option: Option, prompt: Choose) -> int | None:
        """A prompt leaves out the modes that cannot be chosen."""
        source = self._table.state.object(prompt.source or 0).now
        for ability in source.abilities:
            for number, mode in enumerate(_BULLET.split(ability)[1:], 1):
                if wording.plain(mode).rstrip(".") == wording.plain(option.label).rstrip("."):
                    return number
        # A restatement words the modes in its own way, but keeps their order.
        parts = (part for line in source.abilities if _BULLET.search(line) for part in reader.read(line))
        lists = (node.labels for part in parts for node in part.walk() if isinstance(node, Modes))
        return next((labels.index(option.label) + 1 for labels in lists if option.label in labels), None)

    def _picks(
        self, references: Sequence[Reference], options: Sequence[Option], picked: Sequence[int]
    ) -> list[int] | None:
        """A different option for each reference, or None if one has no match."""
        picks: list[int] = []
        for reference in references:
            free = {index: option for index, option in enumerate(options) if index not in (*picked, *picks)}
            matches = self._table.find(reference, [o.entity for o in free.values() if o.entity is not None])
            found = [index for entity in matches[:1] for index, option in free.items() if option.entity == entity]
            if not found and isinstance(reference, str):
                found = [index for index, option in free.items() if self._goes_by(reference, option)]
            if not found:
                return None
            picks.append(found[0])
        return picks

    def _goes_by(self, name: str, option: Option) -> bool:
        """A word to pick, an ability on the stack by its source's name, or an ability whose source is not there."""
        if name_key(option.label) == name_key(name):
            return True
        state = self._table.state
        faces = [face for card in state.cards.values() for face in card.faces if name_key(face.name) == name_key(name)]
        texts = [wording.body(text, face.name) for face in faces for text in face.abilities]
        waiting = (each for each in state.triggers.values() if name_key(state.name(each.source)) == name_key(name))
        texts += [wording.body(each.text, name) for each in waiting]  # A keyword's text is not on the card.
        return option.entity is None and wording.body(option.label, name) in texts

    def _note_amounts(self, references: Sequence[Reference], picks: list[int], prompt: Choose) -> None:
        for reference, pick in zip(references, picks, strict=False):
            amount, entity = described(reference).amount, prompt.options[pick].entity
            if amount is not None and entity is not None:
                self._amounts[entity] = amount


def _references(reply: Reply) -> Sequence[Reference] | None:
    return reply.choose if reply.objects is None else reply.objects


def _has_amounts(reply: Reply) -> bool:
    return any(described(reference).amount is not None for reference in _references(reply) or ())


def _ends_a_division(before: list[Reply], after: list[Reply]) -> bool:
    """Of the answer that was just used up. Shares that do not follow it directly are those of a later division."""
    place = next((index for index, reply in enumerate(after) if reply is not before[index]), len(after))
    rest = after[place : place + 1]
    return _has_amounts(before[place]) and not any(_has_amounts(reply) or _references(reply) == () for reply in rest)


def _default_division(prompt: Divide) -> Picks:
    """The engine's own default gives spare combat damage to the last blocker, and a scenario's to the first."""
    if len(prompt.lethal) == len(prompt.options) and prompt.total > sum(prompt.lethal):
        return (prompt.total - sum(prompt.lethal[1:]), *prompt.lethal[1:])
    return prompt.default
