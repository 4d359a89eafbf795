from playwright.sync_api import expect

from tests.browser.gm import Gm

EXAMPLE = "#/example/opend6"
OPTIONS = f"{EXAMPLE}/settings"
MARISOL = "Marisol Quill"  # Physique 3D, armor +2, 31 Body Points


def save(gm):
    gm.tap("Save", ".save-bar")
    expect(gm.page.locator("#pad")).to_be_visible()
    return gm


def test_wound_levels_from_a_wound_to_dying_and_back_with_real_dice(app):
    app.open(OPTIONS)
    gm = save(Gm(app).fill(killing_blow=False, hero_dice="table"))

    gm.hit(MARISOL, 15).types("Resistance", "3 6 1")  # the Wild 1 cancels the 6: 3 + 2
    gm.types("Staying up", 15).sees(MARISOL, "Incapacitated", "−3D")
    gm.hit(MARISOL, 12).types("Resistance", 11).sees(MARISOL, "Death roll in 12 rounds")

    gm.tap("Wait or rest").tap("1 minute", "#dialog").tap("Wait 12 rounds", "#dialog")
    gm.types("Death roll", 1)
    gm.pick("Dr. Ingrid Vale").tap("Medicine", "#shortcuts").pick(MARISOL).tap("Apply")
    gm.types("Medicine", 25).types("Minutes unconscious", 30)
    gm.sees(MARISOL, "Incapacitated, knocked out")

    gm.reload().sees(MARISOL, "Wakes in 30 minutes").tap("Undo").sees(MARISOL, "Mortally Wounded")


def test_body_points_with_levels_after_a_preview_of_the_change_of_method(app):
    page, gm = app.open(EXAMPLE), Gm(app)
    gm.tap("More", "#tabs").tap("Set wounds", "#pad").tap("Wounded", "#pad-body").tap("Apply")
    app.go(OPTIONS)
    gm.fill(method="body-points")
    expect(page.locator("#derived")).to_contain_text(
        f"{MARISOL} stays Wounded (−1D), with 18 of 31"
    )

    save(gm).hit(MARISOL, 8).counts(MARISOL, "12/31").sees(MARISOL, "Severely Wounded")
    gm.keys(10).tap("Stun", "#pad-body").tap("Real dice").types("Stun resistance", 7)
    gm.counts(MARISOL, "11/31").sees(MARISOL, "Wakes in 8 minutes")

    gm.hit("Tobias Okonkwo", 37)  # 38 Body Points, Hardiness +2
    gm.last("Tobias Okonkwo is dead by a killing blow")


def test_body_points_alone_have_no_penalties_but_still_end_in_dying(app):
    app.open(OPTIONS)
    gm = save(Gm(app).fill(method="body-points-only"))
    gm.hit(MARISOL, 29).counts(MARISOL, "4/31").sees(MARISOL, "Hurt")
    expect(gm.member(MARISOL)).not_to_contain_text("−3D")
    gm.hit(MARISOL, 3).sees(MARISOL, "Death roll")
    gm.tap("Heal", "#tabs").keys(1).tap("Apply").sees(MARISOL, "Hurt, knocked out")


def test_the_track_editor_refuses_gaps_and_overlaps_and_its_track_is_played(app):
    page, gm = app.open(OPTIONS), Gm(app)
    track = page.locator("#options-track-field")
    gm.fill(**{"track.0.most": 5})
    expect(track).to_contain_text("an earlier level has margins 4 to 5")
    gm.tap("Remove: Wound track 1")
    expect(track).to_contain_text("no level has margins 1 to 3")
    gm.tap("Save", ".save-bar")
    expect(page.locator('[name="track.0.least"]')).to_be_focused()
    gm.fill(**{"track.0.least": 1}).tap("Repeat: Wound track 1")
    save(gm.fill(**{"track.1.name": "Battered", "track.1.penalty": 4}))

    for level in ("Wounded", "Battered"):
        gm.keys(11).tap("Real dice").types("Resistance", 10).sees(MARISOL, level)
    gm.sees(MARISOL, "−4D")
    expect(page.locator("#card")).not_to_contain_text("Stunned")
