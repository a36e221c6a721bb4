"""Two campaigns that differ only in their secrets must look the same to a player, at every step."""

import html
import os
import re
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from itertools import product

import pytest

from rollbook import Refusal
from rollbook.chat.news import news_of
from rollbook.core.names import quote
from rollbook.core.report import Answer, Report, Roll
from rollbook.discord import announcements
from rollbook.discord.channels import Channel
from rollbook.features.seats.storage import holder_of
from rollbook.features.sheets.view import SheetView
from rollbook.features.waits.awaited import waits_of
from rollbook.hosting import processes
from rollbook.referee import recording
from rollbook.referee.lobby import Lobby
from rollbook.referee.submission import Submission
from rollbook.render import data
from tests.support.helpers import OWN, OWN_RULES, Game, seeded
from tests.support.random_play import attempt
from tests.support.secret_play import Filler, story
from tests.support.serving import hidden_fields, serving
from tests.web.test_applications import apply, new_link

SEEDS = range(int(os.environ.get("LEAK_SEEDS", 1)))
# To be quick, each step asks a different fifth of the questions. With LEAK_SEEDS it asks them all.
STRIDE = 1 if "LEAK_SEEDS" in os.environ else 5
NAMES = ["Kira", "Vorn", "Tam", "Wraith", "Shade", "Spy"]
ABOUT_EACH = [
    "sheet {}", "log {} last=1", "log {}", "luck {}", "advise {}", "odds check {} 0",
    "odds check {} 0 dc=5", "odds declare {}", "odds advance {}", "odds resist {} 0",
    "history {}", "spend {} SAzure 1",
    "odds tempt {}", "odds fight Kira vs {}", "odds tempt Kira dark={}", "fight Kira vs {}",
    "contest Kira 0 against={}", "check Kira 0 frees={}", "check Kira 0 dc=5 carrying={}",
    "join Kira with={}", "set {} str=1", "declare {} attack=nonsense",
    "roll d20+str as={}", "odds roll d20+TAzure as={}", "check Kira 0 vs {}",
]  # fmt: skip
LINES = [line.format(name) for line in ABOUT_EACH for name in NAMES] + [
    "status", "scenes", "log", "characters", "seats", "rules", "luck", "verify", "show",
    "sheet Nobody", "requests", "scene Lair with=Mook*", "fight Kira vs Mook*",
    # In one telling each of these names is a hidden character's, and in the other nobody's.
    'add "Shade Azure"', 'rename Kira "Shade Azure"', 'add "Mook 3"', "add GoneAzure",
    "tasks", "check Kira task=Trap", "check Kira task=Tra",
    "odds check Kira task=Trap", "check Kira task=Trip", "resist Kira 0 against=Tam",
    "scene CouncilAzure", "status scene=Council", "tasks scene=Counsil", "log scene=C",
    "check Kira task=TrapAzure", "note Kira NAzure none", "note Kira NAzure mine new=yes",
    "roster columns=NAzure", "forum-guide",
    "log words=Azure", "log words=Strength", "log words=1",
    "attack Kira target=Wraith bonus=+99", "attack Kira target=Wraith bonus=-99",
    "odds attack Kira target=Wraith", "heal Kira target=Wraith", "respond Kira to=Tam",
    "post Kira", "leave Kira", "check Kira 0", "resist Kira 0", "deal Kira health", "tempt Kira",
]  # fmt: skip
PAGES = ["", "/cast", "/log", "/seats", "/record", "/sheet?name=Vorn", "/sheet?name=Wraith"]
PAGES += [
    "/s/1",
    "/s/1/advice?who=Kira&asked=yes",
    "/search?words=a",
    "/story/read?scene=1&view=mine",
    "/log?rolls=yes",
    "/log?words=Azure",
    "/settings",
    "/do/scene",
    "/requests",
    "/overview?sort=Last post",
    "/overview.csv",
]
PAGES += ["/s/2", "/s/2/copy", "/s/2/nudge", "/story", "/story/read?scene=2&view=mine"]
PAGES += ["/search?words=Azure", "/do/scene?who=Council", "/history?name=Kira", "/roster"]
PAGES += ["/s/1?do=check&v.task=Trap", "/s/1?do=call"]
PAGES += ["/do/set?who=Wraith", "/do/amend?entry=7", "/do/add?entry=7", "/s/1?as=Wraith"]
# These are asked of each scene apart, while it is open.
PAGES_APART = ["/s/{}", "/s/{}/copy", "/s/{}/nudge", "/s/{}/close", "/cast?_scene={}"]
PAGES_APART += [
    f"/{page}?name={name}&_scene={{}}" for page in ("sheet", "history") for name in NAMES
]
LINES_APART = [f"{verb} {name}" for verb in ("sheet", "history", "log") for name in NAMES]
LINES_APART += ["status", "characters", "odds roll d20+str as=Vorn", "roll d20+str as=Kira"]


def is_open_roll(block):
    return isinstance(block, Roll) and not (
        block.tells_of_sheet and block.action.startswith("rolls")
    )


class Telling:
    def __init__(self, book, path, stack):
        self.book, self.served = book, stack.enter_context(serving(path))
        self.served.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.game = stack.enter_context(Game(path=path, dice=lambda sides: self.roll(sides)))
        self.game.runtime.clock = self.served.clock
        self.game.play(f"new Test rules={quote(str(OWN_RULES if book == OWN else book))}")
        self.ana = self.feed = None

    def play(self, line, step):
        self.roll = seeded(step)
        if not line.startswith("write "):
            return attempt(self.game, line)
        speaker, _, prose = line.removeprefix("write ").partition(": ")
        with suppress(Refusal):
            self.game.session().send(Submission(prose=prose, speaker=speaker))
            return Answer(Report("Prose"), {})

    @contextmanager
    def trying(self):
        with self.game.database.transaction(write=True), self.game.database.rehearsal():
            yield

    def open_sheets(self):
        """The real ones that are not hidden, and their copies in any scene that is not private."""
        gm = self.game.session()
        open_apart = [each.number for each in gm.scenes() if each.time and not each.private]
        for scene, sheet in product([1, *open_apart], SheetView(gm).cast()):
            if not sheet.hidden:
                yield gm.submit(gm.parse(f"sheet {quote(sheet.name)}"), scene=scene).result

    def may_be_known(self, line, step):
        """What docs/table.md lets Ana learn from a line, as the GM's own view has it."""
        with self.trying():
            if (answer := self.play(line, step)) is None:
                return None
            scenes = self.game.session().store.scenes
            entries = list(self.game.log.between(1, self.game.log.length()))
            private = {each.number for each in entries if scenes.privately_holding(each.number)}
            secret = private | {each.number for each in entries if each.secret}
            moves = [
                (move.who, move.verb)
                for move in (wait.move for wait in waits_of(self.game.session()))
                if (move.verb == "declare" or move.since not in secret)
                and move.since not in private
                and (move.who, move.verb) != ("Wraith", "tempt")
            ]
            sheets = list(self.open_sheets())
            for sheet in sheets:  # the only notes in these stories are private
                del sheet["notes"]
                sheet.pop("notes_by_privacy", None)
            rolled = [] if answer.entry in secret else answer.report.blocks
            rolls = [b.total if b.who == "Wraith" else b for b in rolled if is_open_roll(b)]
            # Anyone present sees how a move of a group's own rules comes out.
            rolls += [answer.result.get(key) for key in ("outcome", "winners") if rolled]
            return sheets, moves, rolls, bool(rolls) and answer.result.get("strikes")

    def answer(self, line, scene=None):
        self.roll = seeded(0)
        with self.trying():
            session = self.game.sit(holder_of(self.game.database, self.ana.token)[1])
            try:
                answer = session.submit(session.parse(line), scene=scene)
            except Refusal as refusal:
                return data.render(refusal)
            after = []
            if answer.entry and session.parse(line).claims and "request" not in answer.result:
                session = self.game.sit(holder_of(self.game.database, self.ana.token)[1])
                asked = ("log", "status", "seats", f'log "{answer.result["name"]}"')
                after = [data.render(session.submit(session.parse(each))) for each in asked]
        unseals = answer.entry and {"round", "sides", "secret"} & set(answer.result)
        return "It unseals what was sealed." if unseals else [data.render(answer), *after]

    def told_to_a_channel(self):
        """What the bots would say of the latest post, on Discord and on a MUSH."""
        with self.trying():
            lobby = Lobby(self.game.database, self.game.runtime)
            view = lobby.sit(self.game.campaign)
            told = view.last_post()[0] - 1
            channel = Channel(id="1", opened_by=0, token=None, home="1", scenes={}, told=told)
            announcements.refill(lobby, view, channel)
            texts = [each.message.text for each in channel.outbox if each.message]
            post = view.readable_post(told + 1)
            prose = announcements.prose_of(view, channel, post) if post else []
            return texts, prose, news_of(view.result(view.last_entry()))

    def all_that_ana_gets(self, step):
        self.ana = ana = self.ana or self.served.guest("Ana role=player plays=Kira")
        latest = self.game.state()[1]
        post, _ = self.game.session().last_post()
        verbs = [kind.verb() for kind in self.game.session().book.handlers if not kind.gm_only]
        pages = [
            *PAGES,
            f"/log/{latest}",
            *(path.format(post) for path in ("/p/{}", "/p/{}/copy", "/posts/{}")),
            "/s/1/nudge",
            "/s/1/copy",
            *(f"/do/{verb}?who=Kira" for verb in verbs),
        ]
        share = slice(step % STRIDE, None, STRIDE)
        apart = [each.number for each in self.game.session().scenes() if each.time]
        of_apart = [page.format(scene) for scene, page in product(apart, PAGES_APART)]
        replies = {page: ana.get(page) for page in ["/s/1", *pages[share], *of_apart[share]]}
        for link in re.findall(rf'{ana.table}(/s/1/outlook[^"]*)', replies["/s/1"].text):
            replies[link] = ana.get(html.unescape(link))
        form = hidden_fields(replies["/s/1"])
        if step % STRIDE**2 == 0:  # each is read by a new process
            replies["preview"] = ana.post("/import", form, text="Name: Kira\nAuto: yes")
            replies["namesake"] = ana.post("/import", form, text="Name: Shade Azure\nStr: 1")
        self.feed = self.feed or ana.api("feed posts=yes").json()["result"]["link"]
        ana.post("/notices", form, press="posts")  # which brings the notices up to date
        replies["feed"] = ana.client.get(self.feed)
        for number in range(max(1, latest - 2), latest + 1):
            replies[f"receipt {number}"] = ana.client.get(f"/r/{number}-{0:016}")
        for line in ("check ", "check Wraith ", "set Wraith "):
            bearer = {"Authorization": f"Bearer {ana.token}"}
            replies[line] = ana.client.get(
                "/api/completions", params={"line": line}, headers=bearer
            )
        assert all(reply.status_code < 500 for reply in replies.values())
        slug = ana.table.rpartition("/")[2]
        noise = rf'{re.escape(self.served.url)}|{slug}|csrf(_token" value)?="\w+|0{{16}}\w*'
        pages = {key: (r.status_code, re.sub(noise, "", r.text)) for key, r in replies.items()}
        pages["chat"] = self.told_to_a_channel()
        for scene, line in list(product(apart, LINES_APART))[share]:
            pages[f"{line} in scene {scene}"] = self.answer(line, scene)
        return pages | {line: self.answer(line) for line in LINES[share]}


def verbs_of_episodes(lines):
    """`stop` and `waive` only clear the way, and are refused when it is clear already."""
    verbs = (line.split()[0] for line in lines if not isinstance(line, Filler))
    return Counter(verb for verb in verbs if verb not in ("stop", "waive"))


def require_mostly_played(story_lines, played_lines):
    """A line that is passed over tests nothing, so a broken verb must not go unnoticed."""
    written = verbs_of_episodes(story_lines)
    played = verbs_of_episodes(played_lines)
    assert played.total() >= 0.8 * written.total(), written - played
    for verb, count in written.items():
        is_frequent = count >= 3
        assert played[verb] >= count / 2 or not is_frequent, f"{verb} was seldom played"


@pytest.mark.sweep
@pytest.mark.timeout(900)  # it is the longest test, and may share its core
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("book", ["force", "crusade", OWN])
def test_changing_the_secrets_changes_nothing_that_a_player_gets(book, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "token_hex", lambda size: "00" * size)
    # The test waits for each of the odds, which must not give way to the tests beside it.
    monkeypatch.setattr(processes, "NICENESS", 0)
    steps = list(zip(story(book, seed, 0), story(book, seed, 1), strict=True))
    played = []
    with ExitStack() as stack:
        one, two = (Telling(book, tmp_path / f"{n}.db", stack) for n in range(2))
        for step, (first, second) in enumerate(steps):
            known = one.may_be_known(first, step)
            # A secret that shows on an open sheet, say, is no leak, but would part the two.
            if known is None or known != two.may_be_known(second, step):
                continue
            one.play(first, step), two.play(second, step)
            played.append((first, second))
            seen = one.all_that_ana_gets(step), two.all_that_ana_gets(step)
            for asked in seen[0]:
                assert seen[0][asked] == seen[1][asked], f"{asked}, after: {first} | {second}"
    assert sum(first != second for first, second in played) > 15
    require_mostly_played([first for first, _ in steps], [first for first, _ in played])


def all_that_an_applicant_gets(path, book, lines):
    with serving(path) as served:
        served.terminal(f"new Test rules={book}", *lines)
        gm = served.guest("Cy role=gm")
        link = new_link(gm)
        ana = apply(served, link, person="Azure", character="Azure", sheet="TAzure: 3\nStr: 1")
        token = ana.page.url.path.rpartition("/")[2]
        bearer = {"Authorization": f"Bearer {token}"}
        replies = [ana.page, ana.get(), ana.post("", ana.form, sheet="")]
        replies += [ana.client.get(path) for path in ("/", f"/feed/{token}")]
        replies += [ana.client.get(gm.table + page) for page in [*PAGES, "/applications", "/away"]]
        replies.append(ana.client.post("/api/commands", json={"line": "status"}, headers=bearer))
        noise = "|".join(map(re.escape, [served.url, gm.table, token, link]))
        noise += r'|(csrf|_csrf_token" value|_once" value)="[\w-]+'
        return [(reply.status_code, re.sub(noise, "", reply.text)) for reply in replies]


def test_an_applicant_gets_the_same_whatever_the_campaign_holds(tmp_path):
    lines = ["add Azure TAzure=2", "invite Azure role=player", "scene Azure pinned=yes about=Azure"]
    full = all_that_an_applicant_gets(tmp_path / "full.db", "force", lines)
    assert full == all_that_an_applicant_gets(tmp_path / "empty.db", "crusade", [])
    assert "It waits for the GM" in full[0][1]


def test_an_application_changes_nothing_that_a_player_gets(served):
    served.terminal("new Test rules=force", "add Kira")
    ana = served.guest("Ana role=player plays=Kira")
    link = new_link(served.guest("Cy role=gm"))
    feed = ana.api("feed").json()["result"]["link"]
    served.now = served.clock()

    def seen():
        ana.post("/notices", press="posts")
        replies = [ana.get(page) for page in ("", "/cast", "/seats", "/log", "/applications")]
        replies += [ana.client.get(feed), *map(ana.api, ("status", "seats", "requests"))]
        return [re.sub(r'data-revision="\d+', "", reply.text) for reply in replies]

    before = seen()
    apply(served, link)
    assert seen() == before
