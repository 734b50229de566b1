"""Effects with a duration (CR 611.2)."""

from typing import NamedTuple

from domain.abilities import changes as ch
from domain.abilities import replacements as rp
from domain.abilities import restrictions as r
from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.lasting import Lasting
from domain.abilities.kinds import Standing
from domain.abilities.node import Condition, Effect, Node, Selector
from domain.abilities.selectors import Chosen, Objects
from domain.events.values import Expiry
from domain.oracle.grammar.predicates import GETS, Qualities, all_but, bonus
from domain.oracle.grammar.replacements import prevents
from domain.oracle.grammar.statics import as_though_flash
from domain.oracle.grammar.verbs.forms import ACTION, CLAUSE, DEED, verb
from domain.oracle.pronouns import SUBJECT
from domain.oracle.syntax import Category, require


class Duration(NamedTuple):
    expiry: Expiry
    ends_unless: Condition | None = None


THIS_TURN, FOREVER = Duration(Expiry.END_OF_TURN), Duration(Expiry.NEVER)
DURATION = Category[Duration]("duration")
DURATION.words({"(until end of turn|this turn)": THIS_TURN, "until your next turn": Duration(Expiry.YOUR_NEXT_TURN)})
DURATION.words({"(until end of combat|this combat)": Duration(Expiry.END_OF_COMBAT)})
DURATION.words({"until the end of your next turn": Duration(Expiry.END_OF_YOUR_NEXT_TURN)})
DURATION.add("for as long as <condition>", lambda condition: Duration(Expiry.CONDITION, condition))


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


DEED.add("<predicates> [<duration>]", has)
DEED.add(f"{GETS} <bonus> <duration> for each <counted>", lambda size, time, each: has(bonus(size, each), time))
DEED.add("can't be blocked this turn <:by|except by> <description>", lambda how, by: _unblockable(how, by))
DEED.add("can't block <some> this turn", lambda what: has((r.CantBlock(what),), THIS_TURN))
DEED.words({"(attacks|attack) this turn if able": has((r.MustAttack(),), THIS_TURN)})
DEED.words({"(blocks|block) this turn if able": has((r.MustBlock(),), THIS_TURN)})
DEED.words({"can attack this turn as though it didn't have defender": has((r.IgnoresDefender(),), THIS_TURN)})
DEED.words(
    {
        "(doesn't|don't) untap during (your|its controller 's|their controller 's|their controllers ')"
        " next untap (step|steps)": has((r.DoesntUntap(),), Duration(Expiry.NEXT_UNTAP))
    }
)


def _unblockable(how: str, by: Objects) -> Effect:
    return has((r.CantBeBlocked(by if how == "by" else all_but(by)),), THIS_TURN)


ACTION.add("gain control of <objects> [<duration>]", lambda what, time: has((ch.GainControl(),), time, what))
verb("regenerate <objects>", lambda what: Lasting(Standing(what, (rp.Regenerates(),)), Expiry.END_OF_TURN))
verb("switch <object's> power and toughness <duration>", lambda what, time: has((ch.SwitchSize(),), time, what))
CLAUSE.add("!(<subject> <predicates>) <standing> <duration>", lasting)
CLAUSE.add("if <journey> this turn , <elsewhere>", lambda journey, to: lasting(journey.redirected(to), THIS_TURN))
CLAUSE.add(
    "if <journey> , <elsewhere> of putting it anywhere else",
    lambda journey, to: require(journey.what.specific) or lasting(journey.redirected(to), None),
)
CLAUSE.add(
    "you may cast <spells> this turn as though they had flash", lambda what: lasting(as_though_flash(what), THIS_TURN)
)

ACTION.add(
    "prevent all <damage> that would be dealt [to <things>] this turn by <things>",
    lambda *damage: lasting(prevents(*damage), THIS_TURN),
)
ACTION.add(
    "prevent the next <number> damage that would be dealt to <things> this turn",
    lambda n, to: Lasting(Standing(to, (rp.Prevents(n, shield=True),)), Expiry.END_OF_TURN),
)

PLAY = Category[Standing]("permission")


@PLAY("you may <:play|cast> <thing> [<:without paying its mana cost>]")
def _may_play(how: str, what: Selector, free: str | None) -> Standing:
    require(what.specific and not isinstance(what, Chosen))
    return Standing(what, (r.MayPlay(lands=how == "play", free=bool(free)),))


CLAUSE.add("<permission> <duration>", lasting)
CLAUSE.add("<permission> for as long as (it remains|they remain) exiled", lambda effect: lasting(effect, None))
CLAUSE.add("<duration> , <permission>", lambda time, effect: lasting(effect, time))
CLAUSE.add("<duration> , !(<subject> <predicates>) <standing> !(and|,)", lambda time, effect: lasting(effect, time))
