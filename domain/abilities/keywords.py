"""Keyword abilities that the rules procedures ask about by name. Other keywords stand for abilities spelled out."""

import re
from enum import StrEnum


class Keyword(StrEnum):
    """The value is the ability's text, so an object has a keyword if it is among its abilities."""

    ASCEND = "Ascend"
    ASSIST = "Assist"
    BANDING = "Banding"
    CONVOKE = "Convoke"
    DAYBOUND = "Daybound"
    DEATHTOUCH = "Deathtouch"
    DEFENDER = "Defender"
    DELVE = "Delve"
    DOUBLE_STRIKE = "Double strike"
    FIRST_STRIKE = "First strike"
    FLASH = "Flash"
    FLYING = "Flying"
    FUSE = "Fuse"
    HASTE = "Haste"
    HORSEMANSHIP = "Horsemanship"
    IMPROVISE = "Improvise"
    INDESTRUCTIBLE = "Indestructible"
    INFECT = "Infect"
    LIFELINK = "Lifelink"
    MENACE = "Menace"
    NIGHTBOUND = "Nightbound"
    PHASING = "Phasing"
    REACH = "Reach"
    SHADOW = "Shadow"
    START_YOUR_ENGINES = "Start your engines!"
    TRAMPLE = "Trample"
    TRAMPLE_OVER_PLANESWALKERS = "Trample over planeswalkers"
    VIGILANCE = "Vigilance"
    WITHER = "Wither"


BANDS_WITH_OTHER = "Bands with other"


def is_instance(line: str, keyword: str) -> bool:
    """Whatever its cost, number or quality (CR 702.11e). Typecycling is cycling (CR 702.29f), and multikicker is
    kicker (CR 702.33c)."""
    name = re.split(r" [{\d]|—| from ", line)[0]
    if keyword == "Partner" and line.startswith("Partner with "):  # CR 702.124a
        return True
    if keyword == "Landwalk":
        return name.endswith("walk") and "." not in line
    if line.startswith((BANDS_WITH_OTHER, "bands with other")):  # CR 702.22b
        return keyword in (Keyword.BANDING, BANDS_WITH_OTHER, line)
    if (name, keyword) == ("Multikicker", "Kicker") or (keyword == "Landwalk" and name.endswith("walk")):
        return True
    return keyword in (line, name) or (keyword == "Cycling" and name.endswith("cycling") and len(name.split()) < 3)
