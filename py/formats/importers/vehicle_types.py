"""Other tools say what a vehicle is in words of their own, if at all."""

import re

from ...engine.bands import BSM
from .values import squashed

_SIGNS = {
    "station": r"(?:space ?|battle ?)?stations?|space ?port|starport|shipyard|orbital platform",
    "walker": r"walkers?|at-[a-z]{2,3}",
    "airspeeder": r"air ?speeders?|air vehicles?|aircraft|cloud ?cars?|swoops?|snowspeeders?|gliders?",
    "wheeled": r"wheel(?:ed|bike)?|groundcars?",
    "tracked": r"track(?:ed)?|treads?|\w*crawlers?",
    "landspeeder": r"(?:land)?speeders?|(?:speeder)?bikes?|land vehicles?|ground vehicles?|skiffs?"
    r"|\w*sleds?|(?:repulsor|hover)?tanks?|trucks?|watercraft|submersibles?|podracers?",
    "starship": r"(?:star|space|capital |battle)?ships?|(?:star)?fighters?|freighters?|shuttles?|yachts?"
    r"|corvettes?|frigates?|cruisers?|destroyers?|patrol boats?",
}


def stated_type(description: str) -> str | None:
    """The type, where the words before any slash are one of ours, as in "Walker/Scout"."""
    word = squashed(description.partition("/")[0])
    return word if word in BSM else None


def type_suggested(description: str) -> str | None:
    for part in description[:500].lower().split("/"):
        for kind, signs in _SIGNS.items():
            if re.search(rf"\b(?:{signs})\b", part):
                return kind
    return None
