"""Every address of the app. Each screen's module is imported when it is first wanted."""

from importlib import import_module
from typing import Any
from urllib.parse import quote, unquote

SCREENS = {
    "": "web.home:Home",
    "new": "web.home:NewCampaign",
    "import": "web.transfer.importing:FirstImport",
    "data": "web.storage.screen:Data",
    "share": "web.share.opening:Paste",
    "about": "web.offline.about:About",
    "lab": "web.odds.lab:Lab",
}
"""#/NAME/ARGUMENT…"""

CAMPAIGN_SCREENS = {
    "": "web.fight.screen:Fight",
    "new": "web.campaign.sheet:NewSheet",
    "sheet": "web.campaign.sheet:EditSheet",
    "template": "web.campaign.sheet:TemplateSheet",
    "roster": "web.campaign.roster:Roster",
    "settings": "web.campaign.settings:SettingsScreen",
    "rules": "web.campaign.reference:Reference",
    "players": "web.campaign.players:PlayerView",
    "character": "web.fight.screen:OneCharacter",
    "print": "web.campaign.printout:Printout",
    "lab": "web.odds.lab:CampaignLab",
}
"""#/campaign/ID/NAME/ARGUMENT… and #/example/GAME/NAME/ARGUMENT…"""

DIALOGS = {
    "menu": "web.campaign.menu:Menu",
    "add": "web.campaign.recruit:Recruit",
    "downtime": "web.campaign.downtime:Downtime",
    "rule": "web.campaign.reference:RuleDialog",
    "amend": "web.fight.amend:Amend",
    "character": "web.campaign.characters:CharacterMenu",
    "encounter": "web.campaign.roster:EncounterMenu",
    "template": "web.campaign.roster:TemplateMenu",
    "order": "web.fight.order:TurnOrder",
    "import": "web.transfer.importing:Import",
    "export": "web.transfer.exporting:Export",
    "share": "web.share.sharing:Share",
    "embed": "web.embed.dialog:Embed",
}
"""Opened over a campaign by `do("app.dialog", NAME, ARGUMENT…)`."""

SERVICES: dict[str, str] = {
    "odds": "web.odds.reckoner:service",
    "data": "web.storage.service:Safekeeping",
    "offline": "web.offline.service:Offline",
}

HOME_LINKS: dict[str, tuple[str, str]] = {
    "lab": ("The lab", "chart"),
    "share": ("Open a link", "link"),
    "data": ("Backups and data", "database"),
    "about": ("About", "info"),
}
"""The screens that the first screen and the menu lead to, each with its words and its icon."""

MENU_LINKS: dict[str, tuple[str, str]] = {
    "lab": ("The lab", "chart"),
}
"""Further screens of a campaign in its menu."""

MENU_DIALOGS: dict[str, dict[str, tuple[str, str]]] = {
    "campaign": {
        "import": ("Import characters", "import"),
        "export": ("Export characters", "text"),
        "share": ("Share this encounter", "share"),
        "embed": ("Embed in a wiki", "code"),
    },
    "character": {
        "share": ("Share", "share"),
        "embed": ("Embed in a wiki", "code"),
        "export": ("Export", "text"),
    },
}
"""Further dialogs in the two menus. A character's gets its key as an argument."""


def find(place: str) -> Any:
    module, _, name = place.partition(":")
    return getattr(import_module(module), name)


def link(*parts: str) -> str:
    return "#/" + "/".join(quote(part, safe="") for part in parts)


def parts_of(route: str) -> list[str]:
    path = route.removeprefix("#").strip("/")
    return [unquote(part) for part in path.split("/")] if path else []
