"""Linking what asks a question of each of several things, or of the event of a trigger."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from domain.abilities import selectors as s
from domain.abilities.loss_patterns import ChangesHands
from domain.abilities.node import Node, Selector
from domain.abilities.occasions import Provided
from domain.abilities.picks import Target
from domain.abilities.quantifiers import Across, LetX, SuchThat, Tested
from domain.oracle.linking.abilities import introduce
from domain.oracle.linking.linker import Linker, linked
from domain.oracle.linking.mentions import Mention


@contextmanager
def _about_each(among: Selector | None, linker: Linker) -> Iterator[None]:
    """Nothing that is named inside can be referred to afterwards, but for targets."""
    said = linker.said
    known, actor = said.mentions[:], said.actor
    if among and among.means_players:
        said.actor = Mention(s.Actor())
    else:
        said.add(Mention(Tested(len({m.again for m in known if isinstance(m.again, Tested)})), among))
    with linker.within(besides=None):
        yield
    said.mentions = known + [m for m in said.mentions[len(known) :] if isinstance(m.described, Target)]
    said.actor = actor


@linked.register
def _such_that(test: SuchThat, linker: Linker) -> Node:
    with _about_each(linker.scope.objects, linker):
        return test.mapped(linker.visit)


@linked.register
def _across(amount: Across, linker: Linker) -> Node:
    among = linker.visit(amount.among)
    with _about_each(among, linker):
        return replace(amount, among=among, amount=linker.visit(amount.amount))


@linked.register
def _let_x(effect: LetX, linker: Linker) -> Node:
    found, linker.has_x = effect.mapped(linker.visit), True
    return found


@linked.register
def _provided(trigger: Provided, linker: Linker) -> Node:
    said, pattern = linker.said, linker.visit(trigger.pattern)
    before = said.mentions[:], dict(said.moved), linker.that_much
    introduce((pattern,), linker, plural=False)
    condition = linker.visit(trigger.condition)
    said.mentions, said.moved, linker.that_much = before
    return Provided(pattern, condition)


@linked.register
def _changes_hands(pattern: ChangesHands, linker: Linker) -> Node:
    return replace(pattern.mapped(linker.visit), delayed=bool(linker.clauses))
