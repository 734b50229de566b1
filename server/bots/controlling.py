"""Deciding for an opponent whom the bot controls (CR 723): their cards are turned on them, or else left unused."""

from domain.abilities.filters import ControlledBy
from domain.abilities.kinds import Spell
from domain.engine.prompts import ActionKind
from domain.events.terms import CardType, Zone
from domain.oracle import reader
from server.bots.board import Board
from server.protocol.prompts import Action


def is_worth_taking(action: Action, theirs: Board) -> bool:
    """Casting a spell that harms its target, while that player has a creature to aim it at."""
    has_creature = any(
        obj.controller == theirs.seat
        and obj.zone is Zone.BATTLEFIELD
        and CardType.CREATURE in theirs.face(obj.id).types
        for obj in theirs.view.objects.values()
    )
    if action.kind is not ActionKind.CAST or not has_creature:
        return False
    spells = reader.abilities(theirs.face(action.object).abilities).of(Spell)
    targets = [target for spell in spells for target in spell.script.targets]
    return bool(targets) and all(target.harmful and not target.contains(ControlledBy) for target in targets)
