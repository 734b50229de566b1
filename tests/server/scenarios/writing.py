"""Short ways to write the parts of a scenario."""

A, B = {"player": "A"}, {"player": "B"}


def side(battlefield="", **zones):
    def cards(names):
        return [{"card": name} for name in names.split("; ") if name] if isinstance(names, str) else names

    listed = {"battlefield": battlefield, "library": [{"card": "Plains", "count": 9}]} | zones
    return {zone: cards(names) for zone, names in listed.items()}


def do(action, card=None, *, by="A", turn=1, step="precombat_main", **fields):
    return {"turn": turn, "step": step, "player": by, "do": action, **({"card": card} if card else {}), **fields}


def check(kind, value, **fields):
    return {"check": kind, "is": value, **fields}


def count(zone, card, value, **fields):
    return check("count", value, zone=zone, card=card, **fields)


BOLT = side("Mountain", hand="Lightning Bolt")
