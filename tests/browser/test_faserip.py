from playwright.sync_api import expect

from tests.browser.gm import Gm

BOLLARD = "Captain Bollard"


def test_from_a_first_hit_to_a_disability_that_outlasts_a_reload(app):
    page, gm = app.open("#/example/faserip"), Gm(app)
    gm.pick("Baron Hoarfrost").tap("Ice lance", "#shortcuts").pick("Tin Wren").tap("Real dice")
    gm.types("Energy attack on Excellent", 41)
    gm.sees("Tin Wren", "70/110", "Recovery in 10 turns")  # Good armor stops no energy
    gm.last("Green: Hit")

    gm.pick(BOLLARD).fill(amount=150).tap("Shooting", "#pad").tap("Real dice")
    gm.types("Kill roll on Amazing", 55).sees(BOLLARD, "Dies in 8 turns")

    for spend_50 in ["Yes"] + ["No"] * 7:
        gm.tap("Next turn", "#turn").decides("200 Karma", "No").decides("50 Karma", spend_50)
    gm.sees(BOLLARD, "Dies in 1 turn")

    gm.pick("Doctor Belljar").tap("Give aid", "#shortcuts").pick(BOLLARD).tap("Real dice")
    # At −2CS, Remarkable is green from 46, Incredible from 41 and Amazing from 36.
    gm.types("Hours", 3).types("Fighting", 46).types("Strength", 40).types("Endurance", 36)
    gm.sees(BOLLARD, "0/120")

    gm.reload().pick(BOLLARD).sees(BOLLARD, "Wakes in 3 hours")
    expect(page.locator("#card")).to_contain_text("fell from Incredible (40) to Remarkable (30)")
    gm.tap("Undo").sees(BOLLARD, "0/130", "Dying")
