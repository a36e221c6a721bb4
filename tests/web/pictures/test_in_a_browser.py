"""Adding a portrait and a picture on a phone."""

from playwright.sync_api import expect

from tests.support.pictures import photograph, plain

PASTED = """[quote="Tam, post: 4"]Is it [b]far[/b]?[/quote]
[color=darkred]Blood[/color], [color=yellow]gold[/color] and [color=#000080]night[/color].
[spoiler=The way]North.[/spoiler]"""


def choose(person, content):
    file = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": content}
    person.page.get_by_label("The picture").set_input_files(file)


def test_a_portrait_and_a_map(served, arrive):
    served.terminal("new Ash rules=force", "add Kira attack=1 defense=1")
    served.terminal("add Vorn attack=1 defense=1", "fight Kira vs Vorn")
    token = served.terminal("invite Ana role=player plays=Kira")["token"]
    ana = arrive(f"{served.url}/join/{token}")
    page = ana.page
    ana.follow("Cast", "Kira", "Portrait")
    choose(ana, photograph())
    ana.press("Use this portrait")
    ana.inspect("sheet-with-a-portrait")
    ana.follow("Cast")
    ana.inspect("cast-with-a-portrait")

    ana.enter()
    page.locator("#prose").fill(PASTED)
    ana.press("Pictures")
    ana.fill(What_it_shows="The road")
    choose(ana, bytes(10_000_001))
    assert "too large" in page.get_by_label("The picture").evaluate("box => box.validationMessage")
    choose(ana, plain("tan", (900, 400)))
    ana.inspect("pictures-of-a-draft")
    ana.press("Add the picture")
    page.wait_for_selector(".scripted #compose")
    ana.press("Post")
    road = page.locator("#thread").get_by_alt_text("The road")
    expect(road).to_have_js_property("naturalWidth", 900)
    expect(page.locator("#thread .ink-red")).to_have_count(1)
    expect(page.locator("#thread").get_by_text("North.")).to_be_hidden()
    expect(page.locator("#prose")).to_have_value("")
    ana.inspect("post-with-pictures")
