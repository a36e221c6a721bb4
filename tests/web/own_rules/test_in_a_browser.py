"""What the editor's scripts add."""

from playwright.sync_api import expect


def test_the_chart_follows_and_nothing_typed_is_lost(arrive, in_memory):
    gm = arrive(in_memory.host_link)
    gm.fill(Name="Marsh")
    gm.pick("Rulebook", "My own rules")
    gm.pick("Begin with", "Hit and damage")
    gm.press("Start it")
    gm.inspect("rules-overview")
    gm.follow("attack")
    gm.sees("Hit 50%", within="#gist")
    gm.fill(Armour="14")
    gm.sees("Hit 40%", within="#gist")
    expect(gm.page.get_by_label("Armour", exact=True)).to_be_focused()

    gm.press("Add an outcome")
    name = gm.page.get_by_label("Name of outcome 3")
    expect(name).to_be_focused()
    name.fill("Graze")
    gm.page.get_by_label("When outcome 3 happens").select_option(label="the roll is at least…")
    gm.page.get_by_label("Number or formula for outcome 3").fill("15")
    gm.sees("“Graze” cannot happen with these sample sheets.")
    gm.press("Move outcome 3 up")
    gm.sees("Graze 35% · Hit 5%", within="#gist")
    gm.inspect("rules-move")

    gm.follow("← All the rules")
    gm.page.go_back()
    expect(gm.page.get_by_label("Name of outcome 2")).to_have_value("Graze")
    gm.page.reload()
    gm.sees("has been restored")
    gm.press("Save")
    gm.sees("Or else, if the roll is at least 15: Graze.")
    gm.follow("attack")
    assert gm.page.evaluate("Object.keys(sessionStorage).filter((key) => /^rules/.test(key))") == []
