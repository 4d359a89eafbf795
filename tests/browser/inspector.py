"""Checks that a screen fits, can be tapped, and passes axe."""

from itertools import cycle

from playwright.sync_api import expect

from tests.browser.driver import PATIENCE
from tools import toolchain

SIZES = ((390, 844), (820, 1180), (1180, 820))

MEASURE = """() => {
    const root = document.querySelector("dialog[open]") ?? document;
    const shown = (e) => e.checkVisibility({ visibilityProperty: true });
    const said = (e) => e.outerHTML.slice(0, 160);
    const small = [...root.querySelectorAll("button, select, a.button, summary")].filter((e) => {
        const { width, height } = e.getBoundingClientRect();
        return shown(e) && Math.min(width, height) < 43.9;
    });
    const areas = "html, .page, .dialog-body, .scroll:not(.raised #rows), .bar, #turn, #pad-foot";
    const wide = [...document.querySelectorAll(areas)].filter(
        (e) => shown(e) && e.scrollWidth > e.clientWidth + 1);
    return [...small.map((e) => `Small: ${said(e)}`), ...wide.map((e) => `Too wide: ${said(e)}`)];
}"""

AXE = """async () => {
    const { violations } = await axe.run(document, { resultTypes: ["violations"] });
    return violations
        .filter((v) => ["serious", "critical"].includes(v.impact))
        .flatMap((v) => v.nodes.slice(0, 3).map((n) => `${v.id}: ${n.html} ${n.any[0]?.message}`));
}"""


def add_axe(page):
    page.evaluate((toolchain.node_modules() / "axe-core" / "axe.min.js").read_text("utf-8"))


class Inspector:
    """Measures at every width. Axe is slow, so it takes the widths and colours in turn.

    The games also take turns at the screens that are `alike` in all of them.
    """

    def __init__(self, page, start):
        self.page, self.turn, self.faults = page, start, []
        self.is_ours = cycle([game == start for game in range(3)])
        add_axe(page)

    def look(self, selector, alike=False):
        expect(self.page.locator(selector).first).to_be_attached()
        if alike and not next(self.is_ours):
            return
        # Odds come after the paint, and must be measured too.
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0, timeout=PATIENCE)
        self.turn += 1
        self.page.emulate_media(color_scheme=("light", "dark")[self.turn % 2])
        for index, (width, height) in enumerate(SIZES):
            self.page.set_viewport_size({"width": width, "height": height})
            found = self.page.evaluate(MEASURE)
            found += self.page.evaluate(AXE) if index == self.turn % len(SIZES) else []
            self.faults += [f"{selector} at {width}: {fault}" for fault in found]
