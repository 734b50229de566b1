"""A set and a cube made of the starter pool, so that drafts need no card data."""

import msgspec

from domain.cards.starter import starter_cards
from domain.limited.packs import Booster, Layout, Sheet, SheetCard, sheet_cards
from server.cards.set_files import CardSet

FACTS = starter_cards()
NAMES = sorted(name for name, card in FACTS.items() if "Basic" not in card.faces[0].type_line)
CUBE = "\n".join(f"4 {name}" for name in NAMES)
BOOSTER = Booster(
    "Starter", (Layout(1, (("all", 14),)),), {"all": Sheet(sheet_cards(SheetCard(name, 1) for name in NAMES))}
)


def set_file(code="TST", names=NAMES, size=14, guests=None):
    """As MTGJSON has it. `guests` is another set's code, whose first card takes a slot in one pack of four."""
    sheets = {"common": {"cards": {f"{code}-{at}": 1 for at in range(len(names))}, "foil": False}}
    layouts = [{"contents": {"common": size}, "weight": 3}]
    if guests:
        sheets["guest"] = {"cards": {f"{guests}-0": 1}, "foil": False}
        layouts.append({"contents": {"common": size - 1, "guest": 1}, "weight": 1})
    kind = {"boosters": layouts, "sheets": sheets, "sourceSetCodes": [code, *filter(None, [guests])]}
    cards = [{"uuid": f"{code}-{at}", "name": name, "colors": [], "rarity": "common"} for at, name in enumerate(names)]
    booster = {"booster": {"collector": kind | {"boosters": [{"contents": {"common": 1}, "weight": 1}]}, "play": kind}}
    return {"meta": {}, "data": {"code": code, "name": f"Set {code}", "cards": cards} | (booster if size else {})}


def card_set(*arguments, **options):
    return msgspec.convert(set_file(*arguments, **options)["data"], CardSet)
