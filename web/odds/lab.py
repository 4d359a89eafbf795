"""The lab: how deadly an attack is, once, round after round, and as one value changes."""

from collections.abc import Callable, Mapping
from typing import Any

import htpy as h

from pyrules import games
from pyrules.engine.fields import fresh
from pyrules.engine.game import Game
from pyrules.engine.work import Work
from pyrules.odds.experiments import Experiment
from pyrules.odds.setups import starting
from web.app import App
from web.odds import charts, controls, findings, names
from web.odds.bench import Bench, Shelves
from web.odds.findings import Cases, Finding
from web.odds.keeping import kept_bench
from web.odds.reckoner import Reply
from web.odds.waiting import shown
from web.referee import Referee
from web.regions import kept
from web.routes import link
from web.screen import Screen, do
from web.views import frame
from web.views.widgets import button

_MANY = "One attack a round, until the defender is unconscious, dying or dead."


class Lab(Screen):
    """At #/lab and #/lab/GAME."""

    title = "The lab"
    back = "#/"

    def __init__(self, app: App, name: str = "") -> None:
        super().__init__(app)
        playing = app.referee and app.referee.campaign.game.about.name
        game = games.load(name or playing or games.names()[0])
        self.bench = _bench(app, "lab", game, game.read_options({}), {})

    @property
    def game(self) -> str:
        return self.bench.game.about.name

    def _cases(self) -> Cases:
        setups = self.bench.experiment.setups
        if len(setups) == 1:
            return {"Chance": setups[0]}
        return dict(zip(names.of_pair(self.bench.game, *setups), setups, strict=True))

    def _ask(self, place: str, find: Callable[..., Work[Finding]], *more: object) -> Reply:
        facts = (self.bench.game, self._cases(), *more)
        return self.app.odds.ask(f"{place} {self.game}", (find, facts), lambda: find(*facts))

    def _replies(self) -> dict[str, Reply]:
        bench = self.bench
        if bench.action.errors:
            return {}
        return {
            "one": self._ask("one", findings.one_attack),
            "many": self._ask("many", findings.many_attacks),
            **(
                {"sweep": self._ask("sweep", findings.sweeping, bench.experiment.sweep)}
                if bench.knobs
                else {}
            ),
        }

    def on_csv(self, place: str) -> None:
        reply = self._replies().get(place)
        if reply and reply.ready and reply.value:
            chart = reply.value.chart
            self.app.window.download(f"{chart.title}.csv", chart.csv(), "text/csv")

    async def on_share(self) -> None:
        from web.share.sharing import ShareLab

        await self.app.show(ShareLab(self.app, self.bench.experiment))

    def view(self) -> h.Node:
        bench, replies = self.bench, self._replies()
        one = replies.get("one", Reply()).value
        offers = one.offers[bench.side] if one and bench.side < len(one.offers) else ()
        state = (bench, bench.experiment, bench.side, set(bench.unfolded), bench.typed(), offers)
        return frame.page(
            self,
            self.back,
            h.div("#lab")[
                self._games(),
                kept("lab-setup", state, controls.setup, bench, offers),
                h.div("#lab-findings")[
                    self._card("one", "One attack", replies),
                    self._card("many", "Attacks until down", replies, h.p(".help")[_MANY]),
                    self._card("sweep", "Sweep one value", replies, controls.sweep(bench)),
                ],
            ],
            tools=not self.app.embedded and button("Share", do("share"), "quiet", "share"),
        )

    def _games(self) -> h.Node:
        return h.nav("#lab-games.segments", aria_label="Game")[
            [
                h.a(
                    ".button.chip",
                    href=link("lab", name),
                    aria_current=name == self.game and "page",
                )[games.about(name).title]
                for name in games.names()
            ]
        ]

    def _card(self, place: str, title: str, replies: Mapping[str, Reply], *top: h.Node) -> h.Node:
        reply = replies.get(place)
        ready = bool(reply and reply.ready and reply.value)
        save = button("CSV", do("csv", place), "quiet", "download", disabled=not ready)
        return h.section(".block", id=f"lab-{place}", aria_labelledby=f"lab-{place}-title")[
            h.header[h.h2(id=f"lab-{place}-title")[title], not self.app.embedded and save],
            top,
            shown(f"{place} {self.game}", reply, lambda found: _kept(place, found))
            if reply
            else h.p(".help")["Fill in the attack to see its odds."],
        ]


def _kept(place: str, found: Finding) -> h.Node:
    return kept(f"finding-{place}", found, _finding, place, found)


def _finding(place: str, found: Finding) -> h.Element:
    cut = f"Endless dice and the like were cut off at a chance of {found.remainder:.0e}."
    return h.div(id=f"finding-{place}")[
        found.drawn,
        h.details(".fold", id=f"numbers-{place}")[
            h.summary["As a table"],
            charts.table(found.chart),
            h.p(".help")["Counted, not sampled. ", bool(found.remainder) and cut],
        ],
    ]


class LinkedLab(Lab):
    """With the set-up that a link carries. The lab's own is left as it was."""

    resumed = False

    def __init__(self, app: App, experiment: Experiment) -> None:
        Screen.__init__(self, app)
        self.bench = kept_bench(app.library, "link", experiment, _shelves(experiment.rules, {}))


class CampaignLab(Lab):
    """With a campaign's own characters and options."""

    def __init__(self, app: App, referee: Referee) -> None:
        Screen.__init__(self, app)
        self.referee, self.back, campaign = referee, referee.route, referee.campaign
        own = {
            "This campaign": [sheet for sheet in campaign.cast.values() if not sheet.archived],
            "Its templates": list(campaign.templates.values()),
        }
        self.bench = _bench(app, referee.route, campaign.game, campaign.options, own)

    def _games(self) -> h.Node:
        return None


def _shelves(game: Game[Any, Any], own: Shelves) -> Shelves:
    return {
        **{shelf: [fresh(sheet) for sheet in sheets] for shelf, sheets in own.items()},
        "Example": [game.read_sheet(raw) for raw in game.example],
        "Templates": [game.read_sheet(raw) for raw in game.templates],
    }


def _bench(app: App, place: str, game: Game[Any, Any], options: object, own: Shelves) -> Bench:
    shelves = _shelves(game, own)
    setup = starting(game, [sheet for sheets in shelves.values() for sheet in sheets], options)
    return kept_bench(app.library, place, Experiment(game=game.about.name, a=setup), shelves)
