from domain.events import objects, players, turn
from projections.history.registry import tells, untold
from projections.history.sentences import Scene, Sentence, say
from projections.view import Topic

untold(turn.PhasesSkipped)


@tells(Topic.CARDS)
def turned_face_up(scene: Scene, event: objects.TurnedFaceUp) -> Sentence:
    return say(scene.name(event.object), " is turned face up")


@tells(Topic.CARDS)
def turned_face_down(scene: Scene, event: objects.TurnedFaceDown) -> Sentence:
    return say(scene.name(scene.state.object(event.object).controller), "'s permanent is turned face down")


@tells(Topic.CARDS)
def bestow_ended(scene: Scene, event: objects.BestowEnded) -> Sentence:
    return say(scene.name(event.object), " is no longer an Aura")


@tells(Topic.CARDS)
def phased_out(scene: Scene, event: objects.PhasedOut) -> Sentence:
    return Sentence((), [scene.name(event.object)], (" phases out",), (" phase out",))


@tells(Topic.CARDS)
def phased_in(scene: Scene, event: objects.PhasedIn) -> Sentence:
    return Sentence((), [scene.name(event.object)], (" phases in",), (" phase in",))


@tells(Topic.CARDS)
def designated(scene: Scene, event: players.Designated) -> Sentence | None:
    news = {
        "monarch": " becomes the monarch",
        "speed": f"'s speed is {event.level}",
        "The Ring": " is tempted by the Ring",
    }
    told = event.level and event.title != "initiative"  # Taking it is an action, which has its own line.
    return say(scene.name(event.player), news.get(event.title, f" gets the {event.title}")) if told else None


@tells(Topic.CARDS)
def coin_flipped(scene: Scene, event: players.CoinFlipped) -> Sentence:
    return say(scene.name(event.player), f" {'wins' if event.won else 'loses'} a coin flip")


@tells(Topic.CARDS)
def die_rolled(scene: Scene, event: players.DieRolled) -> Sentence:
    return say(scene.name(event.player), f" rolls a d{event.sides}: {event.result}")


@tells(Topic.CARDS)
def turn_skipped(scene: Scene, event: turn.TurnSkipped) -> Sentence:
    return say(scene.name(event.player), " skips a turn")


@tells(Topic.CARDS)
def day_or_night_began(scene: Scene, event: turn.DayOrNightBegan) -> Sentence:
    return say(f"It becomes {'night' if event.night else 'day'}")
