"""The import pages as someone without scripts uses them, by the words on the page."""

from bs4 import BeautifulSoup


def words(element):
    return " ".join(element.text.split())


class Preview:
    def __init__(self, guest, reply):
        self.guest = guest
        self.taps = 0
        self._arrive(reply)

    @classmethod
    def start(cls, guest):
        return cls(guest, guest.get("/import"))

    @classmethod
    def of(cls, guest, text):
        return cls.start(guest).paste(text).press("Read it")

    @classmethod
    def of_file(cls, guest, name, content, text=""):
        fields = cls.start(guest).paste(text).sent("Read it")
        files = {"file": (name, content.encode())}
        return cls(guest, guest.client.post(guest.table + "/import", data=fields, files=files))

    def _arrive(self, reply):
        self.reply = reply
        self.soup = BeautifulSoup(reply.text, "html.parser")

    @property
    def text(self):
        return words(self.soup.main)

    @property
    def summary(self):
        return words(self.soup.find(id="summary"))

    @property
    def is_saved(self):
        return "saved" in self.reply.url.params

    def paste(self, text):
        self.soup.find("textarea", {"name": "text"}).string = f"\n{text}"
        return self

    def name(self, name):
        self.soup.select_one(".sheet-name input")["value"] = name
        return self

    def _box(self, label, within):
        boxes = [each.input for each in within("label") if words(each).startswith(label)]
        assert boxes, f"{label} is not in: {words(within)}"
        return boxes[0]

    def tick(self, label, within=None):
        box = self._box(label, within or self.soup)
        for other in self.soup("input", {"name": box["name"]}):
            del other["checked"]
        box["checked"] = ""
        self.taps += 1
        return self

    def untick(self, label):
        box = self._box(label, self.soup)
        assert box.has_attr("checked")
        del box["checked"]
        return self

    def line(self, place):
        lines = self.soup.select("[data-reading]")
        return next(each for each in lines if words(each.legend).startswith(place))

    def correct(self, place, option="", **boxes):
        line = self.line(place)
        if option:
            self.tick(option, line)
        for box, text in boxes.items():
            line.find("input", {"aria-label": box.capitalize()})["value"] = text
        return self

    def sent(self, label):
        """The fields that a browser sends when that button is pressed."""
        buttons = [each for each in self.soup("button") if words(each) == label]
        assert buttons, f"{label} is not in: {self.text}"
        button = buttons[0]
        form = button.find_parent("form")
        if button.has_attr("form"):
            form = self.soup.find(id=button["form"])
        fields = {box["name"]: box.text.removeprefix("\n") for box in form("textarea")}
        for control in [*form("input"), button]:
            kind = control.get("type")
            is_unticked = kind in ("radio", "checkbox") and not control.has_attr("checked")
            if control.has_attr("name") and kind != "file" and not is_unticked:
                fields[control["name"]] = control["value"]
        return fields

    def press(self, label):
        self.taps += 1
        self._arrive(self.guest.post("/import", self.sent(label)))
        return self
