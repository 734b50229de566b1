"""Effects with a duration (CR 611.2)."""

from typing import NamedTuple, cast

from msgspec.structs import replace

from domain.abilities import changes as ch
from domain.abilities import replacements as rp
from domain.abilities import restrictions as r
from domain.abilities.amounts import Number, Statistic, Sum, Total, X
from domain.abilities.casting_restrictions import CantCast
from domain.abilities.combat_restrictions import (
    CantBeBlocked,
    IgnoresDefender,
    MustAttack,
    MustBlock,
)
from domain.abilities.conditions import During, IsIn
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import May, OneOf, Select, Sequence
from domain.abilities.effects.lasting import ExchangeControl, Lasting
from domain.abilities.effects.permanents import BecomeBlocked
from domain.abilities.effects.words import ChooseColors, ChooseWord
from domain.abilities.filters import Is, Not
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Condition, Effect, Node, Selector
from domain.abilities.permissions import NextSpell, NoteMoment
from domain.abilities.picks import Target
from domain.abilities.relations import NothingExiledSince
from domain.abilities.selectors import PlayersAmong, Recalled, Source, Union, You
from domain.events.slots import Slot
from domain.events.terms import COLOR_NAMES, COLORS, Zone
from domain.events.values import Expiry
from domain.oracle.grammar.descriptions import ANYWHERE, SIZES, SPELL, STACK
from domain.oracle.grammar.forms import ACTION, CLAUSE, DEED, verb
from domain.oracle.grammar.happenings import ANY_SPELL
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.predicates import GETS, RULE, Qualities, Size, all_but, bonus, gains
from domain.oracle.grammar.statics import as_though_flash
from domain.oracle.pronouns import IT, SUBJECT, OfYourChoice, Topic
from domain.oracle.syntax import Category, require, said, series


class Duration(NamedTuple):
    expiry: Expiry
    ends_unless: Condition | None = None


THIS_TURN, FOREVER = Duration(Expiry.END_OF_TURN), Duration(Expiry.NEVER)
DURATION = Category[Duration]("duration")
DURATION.words({"(until end of turn|this turn)": THIS_TURN, "until your next turn": Duration(Expiry.YOUR_NEXT_TURN)})
DURATION.words({"(until end of combat|this combat)": Duration(Expiry.END_OF_COMBAT)})
DURATION.words({"until the end of your next turn": Duration(Expiry.END_OF_YOUR_NEXT_TURN)})
DURATION.words({"for the rest of the game": FOREVER})
DURATION.add("for as long as <condition>", lambda condition: Duration(Expiry.CONDITION, condition))
DURATION.add("until ~ leaves the battlefield", lambda: Duration(Expiry.CONDITION, IsIn(Source(), Zone.BATTLEFIELD)))
DURATION.words({"until the [beginning of the] next end step": Duration(Expiry.NEXT_END_STEP)})
DURATION.words({"until the end of your next upkeep": Duration(Expiry.END_OF_YOUR_NEXT_UPKEEP)})
DURATION.words({"until your next end step": Duration(Expiry.YOUR_NEXT_END_STEP)})
DURATION.words({"until [the beginning of] your next upkeep": Duration(Expiry.YOUR_NEXT_UPKEEP)})
DURATION.add("until you exile another card with ~", lambda: Duration(Expiry.CONDITION, NothingExiledSince()))


def lasting(effect: Standing, duration: Duration | None) -> Effect:
    expiry, condition = duration or FOREVER
    return Lasting(effect, expiry, ends_unless=condition)


def has(qualities: Qualities, duration: Duration | None, subject: Selector = SUBJECT) -> Effect:
    return lasting(Standing(subject, qualities), duration)


def until(duration: Duration, effect: Effect) -> Effect:
    """A duration at the head of a sentence covers each continuous effect in it."""
    require(effect.contains(Lasting))

    def given(node: Node) -> Node:
        if isinstance(node, Lasting) and node.expiry is Expiry.NEVER:
            return lasting(node.effect, duration)
        return node.mapped(given)

    return Sequence((effect,)).mapped(given).effects[0]


@DEED('<"predicates> [<duration>]')
def _is_or_becomes(qualities: Qualities, words: str, duration: Duration | None) -> Effect:
    stated = not duration and words.split()[0] in ("is", "are", "'s", "'re", "has", "have")
    return Lasting(Standing(SUBJECT, qualities), stated=True) if stated else has(qualities, duration)


DEED.add(f"{GETS} <bonus> or <bonus> <duration>", lambda *parts: _either_bonus(*parts))
DEED.add(
    f"{GETS} [an additional] <bonus> <duration> for each <counted>",
    lambda size, time, each: has(bonus(size, each), time),
)
DEED.add("can't be blocked this turn <:by|except by> <description>", lambda how, by: _unblockable(how, by))
DEED.words({"(attacks|attack) this turn if able": has((MustAttack(),), THIS_TURN)})
DEED.words({"(blocks|block) this turn if able": has((MustBlock(),), THIS_TURN)})
DEED.words({"can attack this turn as though it didn't have defender": has((IgnoresDefender(),), THIS_TURN)})
NO_UNTAP = "(doesn't|don't) untap during"
_THEIR = "(its controller 's|their controller 's|their controllers '|that player 's|the player 's|their)"
DEED.words({f"{NO_UNTAP} {_THEIR} next untap (step|steps)": has((r.DoesntUntap(),), Duration(Expiry.NEXT_UNTAP))})
DEED.words(
    {
        f"{NO_UNTAP} your next untap step": Lasting(
            Standing(SUBJECT, (r.DoesntUntap(),), During(You())), Expiry.YOUR_NEXT_UNTAP
        )
    }
)


@DEED("[<predicates> and] (gains|gain) [your choice of] <ability choices> [<duration>]")
def _choice_of_ability(first: Qualities | None, lines: tuple[str, ...], time: Duration | None) -> Effect:
    require(len(lines) > 1)
    options = tuple(has((*(first or ()), ch.GainAbilities((line,))), time) for line in lines)
    return Sequence((Select(SUBJECT), OneOf(options, lines)))


DEED.add(
    "<predicate with a choice> [<duration>]",
    lambda what, time: Sequence((ChooseWord(what[0], lasting=False), has(what[1], time))),
)
DEED.add(
    "(attacks|attack) <players> this <:turn|combat> if able",
    lambda whom, t: has((MustAttack(whom),), THIS_TURN if t == "turn" else Duration(Expiry.END_OF_COMBAT)),
)
DEED.words({"(becomes|become) blocked": BecomeBlocked(SUBJECT)})
DEED.add(
    "(becomes|become) the color or colors of your choice [<duration>]",
    lambda time: Sequence((ChooseColors("color", lasting=False), has((ch.SetColors(None),), time))),
)


@DEED('gains protection from <"protected quality> or from the color of your choice <duration>')
def _either_protection(_: object, words: str, time: Duration) -> Effect:
    kinds = (words, *(COLOR_NAMES[color] for color in COLORS))
    options = tuple(has((ch.GainAbilities((f"Protection from {kind}",)),), time) for kind in kinds)
    return Sequence((Select(SUBJECT), OneOf(options, kinds)))


series("ability choices", "granted ability", ", or|or|,")
WITH_CHOICE = Category[tuple[str, Qualities]]("predicate with a choice")
WITH_CHOICE.words(
    {
        "(gains|gain) protection from the color of your choice": (
            "color",
            (ch.GainAbilities(("Protection from the chosen color",)),),
        )
    }
)
WITH_CHOICE.words({"(becomes|become) the color of your choice": ("color", (ch.SetColors(None),))})
WITH_CHOICE.add(
    "(becomes|become) the <:creature type|basic land type> of your choice [<:in addition to its other types>]",
    lambda kind, too: (kind, (ch.SetTypes((), ("chosen",), (), True, bool(too)),)),
)


def _is_pair(what: Selector) -> bool:
    return isinstance(what, Union) or (isinstance(what, Target) and what.most == Number(2))


def _unblockable(how: str, by: Objects) -> Effect:
    return has((CantBeBlocked(by if how == "by" else all_but(by)),), THIS_TURN)


verb("gain control of <objects> [<duration>]", lambda what, time: has((ch.GainControl(),), time, what))
verb(
    "exchange control of <objects>",
    lambda both: require(_is_pair(both)) or ExchangeControl(Standing(both, (ch.GainControl(),))),
)
verb("regenerate <objects>", lambda what: Lasting(Standing(what, (rp.Regenerates(),)), Expiry.END_OF_TURN))
verb(
    "switch (<object's> power and toughness|the power and toughness of <objects>) <duration>",
    lambda what, time: has((ch.SwitchSize(),), time, what),
)
CLAUSE.add("!(<subject> <predicates>) <standing> <duration>", lasting)
CLAUSE.add("if <journey> this turn , <elsewhere>", lambda journey, to: lasting(journey.redirected(to), THIS_TURN))
CLAUSE.add(
    "if <journey> , <elsewhere> of putting it anywhere else",
    lambda journey, to: require(journey.what.specific) or lasting(journey.redirected(to), None),
)
CLAUSE.add(
    "you may cast <spells> this turn as though they had flash", lambda what: lasting(as_though_flash(what), THIS_TURN)
)

CLAUSE.add(
    "<spells> this turn <spell predicate>",
    lambda what, how: require(not any(each.fixes_subject for each in how)) or has(how, THIS_TURN, what),
)


@CLAUSE('you and <description> gain <"keyword> <duration>')
def _you_and_yours(what: Objects, _: object, keyword: str, time: Duration) -> Effect:
    player = has(said(RULE, f"have {keyword}"), time, You())
    return Sequence((player, has((ch.GainAbilities((line_of(keyword),)),), time, what)))


CLAUSE.add("<duration> , !(<subject> <predicates>) <standing> !(and|,)", lambda time, effect: lasting(effect, time))
CLAUSE.add("(it|that creature|that artifact) enters <entering>", lambda how: Lasting(Standing(IT, how)))
CLAUSE.add(
    "if a player is dealt damage this way , they <player rule> <duration>",
    lambda rule, time: has(rule, time, PlayersAmong(Recalled(Slot.DAMAGED))),
)
CLAUSE.add(
    "you can cast only one more spell this turn",
    lambda: Sequence(
        (NoteMoment(), has((CantCast(Objects((SPELL, Not(Is(NextSpell(ANY_SPELL)))), STACK)),), THIS_TURN, You()))
    ),
)
CLAUSE.add(
    "you gain protection from the color of your choice <duration>",
    lambda time: has((r.Protection(Objects((OfYourChoice("color"),), ANYWHERE)),), time, You()),
)


@CLAUSE("choose <ability choices> . <subject> (gain|gains) that ability <duration>")
def _that_ability(lines: tuple[str, ...], subject: Selector, time: Duration) -> Effect:
    return Sequence((Select(Topic(subject)), OneOf(tuple(has(gains((line,)), time) for line in lines), lines)))


CLAUSE.add("<rebased>", lambda effect: effect)
CLAUSE.add('you may have <"rebased>', lambda effect, words: May(effect, f"have {words}"))


def _either_bonus(first: Size, second: Size, time: Duration) -> Effect:
    labels = tuple(
        "/".join(f"{cast(Number, part).number:+}" for part in size)
        for size in (first, second)
        if not Sum(*size).contains(X)
    )
    require(len(labels) == 2)
    return Sequence((Select(SUBJECT), OneOf(tuple(has(bonus(size, None), time) for size in (first, second)), labels)))


NEW_SIZE = Category[ch.SetSize]("new size")
NEW_SIZE.add("<size>", lambda size: ch.SetSize(*size))
NEW_SIZE.add("equal to <amount>", lambda amount: ch.SetSize(amount, amount))
NEW_SIZE.add(
    "[equal to] <object's> power and toughness",
    lambda of: require(not of.contains(Target)) or ch.SetSize(*(Total(each, of) for each in SIZES)),
)
REBASED = Category[Effect]("rebased")
_BASE_SIZE = "(<object's> base power and toughness|the base power and toughness of <things>)"


@REBASED(f"{_BASE_SIZE} [each] (become|becomes) <new size> [<duration>]")
@ACTION(f"change {_BASE_SIZE} to <new size> <duration>")
def _new_base_size(what: Selector, size: ch.SetSize, time: Duration | None) -> Effect:
    return has((size,), time, what)


@REBASED("<object's> base <statistic> (become|becomes) [equal to] <amount> [<duration>]")
@ACTION("change <object's> base <statistic> to <amount> [<duration>]")
def _new_base(what: Selector, which: Statistic, amount: Amount, time: Duration | None) -> Effect:
    require(which in SIZES)
    return has((ch.SetSize(*(amount if which is each else None for each in SIZES)),), time, what)


# A spell that goes elsewhere as it resolves.
_RESOLVING = rp.GoesElsewhere(Zone.STACK, Zone.GRAVEYARD, Zone.EXILE, as_it_resolves=True)


@CLAUSE(
    "exile (it|that card|that spell) [with <integer> <counters> on it] instead of putting it into (your|a) graveyard as"
    " it resolves [. if you do , <sentence>]"
)
def _exiled_as_it_resolves(count: int | None, kind: str | None, then: Effect | None) -> Effect:
    return has((replace(_RESOLVING, counter=kind or "", counters=count or 1, then=then),), None, IT)


@CLAUSE(
    "the next time you cast <one indefinite> this turn , put that card into your hand instead of into your graveyard"
    " as it resolves"
)
def _returned_as_it_resolves(spell: Selector) -> Effect:
    return Sequence((NoteMoment(), has((replace(_RESOLVING, to=Zone.HAND),), THIS_TURN, NextSpell(spell))))


CLAUSE.add(
    "as that spell resolves , you may exile it instead of putting it into its owner 's graveyard",
    lambda: has((replace(_RESOLVING, if_wanted=True),), None, IT),
)
