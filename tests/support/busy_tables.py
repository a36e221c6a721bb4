"""A campaign of each book in the thick of play, so that its pages offer all that they can."""

from datetime import UTC, datetime

from rollbook.features.applications.answering import Admissions
from rollbook.features.applications.applying import apply
from rollbook.features.seats.finding import seat_held_by
from rollbook.features.starting.beginning import start_with
from rollbook.referee.seat import OWNER
from rollbook.referee.submission import Submission
from tests.support.helpers import OWN, OWN_RULES

_BEFORE_PLAY = [
    "supply Kira Shots 5 max=6",
    "condition Kira Dazed -1",
    "note Kira Ship Gull",
    "retire Gone",
    "invite Ana role=player plays=Kira",
    "invite Ben role=player plays=Tam",
    "table approval=yes deadline=48h player-dice=yes",
    "Ana: set Kira {trait}=6",
    "Ben: add Newcomer",
    "scene Dream apart=yes",
    "spend Kira Shots 1",
    "scene Garden with=Kira,Tam",
    "GM> The gate is shut.",
    "scene Garden closed=yes",
]

_FIGHTER = "str=3 will=4 Ataru=5 Push=2 attunement=10 light=20 dark=20 attack=str+ataru defense=str"
_FORCE = [
    *(
        f"add {name} {_FIGHTER}"
        for name in ("Abe", "Ada", "Kira", "Tam", "Ash", "Vorn", "Rook", "Gone")
    ),
    f"add Shade {_FIGHTER} hidden=yes",
    *(line.format(trait="Ataru") for line in _BEFORE_PLAY),
    'scene "Opening scene" with=Abe,Ada,Tam,Ash,Rook',
    "task Door using=str dc=15",
    "task Ledge using=str dc=2",
    "check Rook task=Ledge dice=15",
    "call Tam task=Door",
    "peril Ash limb dc=25 using=str",
    "invite Eve role=player plays=Ash",
    "adjust Tam health=-2",
    "invite Cy role=player plays=Rook",
    "tempt Rook dice=20",
    "add Droid str=3 attack=str defense=str",
    "fight Vorn vs Droid",
    "declare Vorn deal=ask dice=19,19",
    "declare Droid dice=2,2",
    "scene Bridge with=Kira,Abe,Ada",
    "add Jax str=3 attack=str defense=str",
    "add Guard str=3 attack=str defense=str",
    "invite Di role=player plays=Jax",
    "fight Jax vs Guard",
    "fight Kira vs Shade",
    "declare Shade",
    "Ana> Kira waits for @Vorn and @Ben.",
    "check Tam str dc=2",
]

_AGENT = "dexterity=5 wits=4 shoot=5 sneak=4 curses=Short blessings=Keen"
_CRUSADE = [
    *(f"add {name} {_AGENT}" for name in ("Kira", "Tam", "Ash", "Vorn", "Rook", "Gone")),
    f"add Shade {_AGENT} hidden=yes",
    *(line.format(trait="shoot") for line in _BEFORE_PLAY),
    'scene "Opening scene" with=Tam,Ash,Rook',
    "task Door using=dex+sneak vs=moderate needs=9",
    "call Tam task=Door",
    "check Ash dex+shoot dice=1",
    "invite Cy role=player plays=Rook",
    "check Rook dex+shoot dice=1",
    "mishap Rook hamper",
    "scene Bridge with=Kira,Vorn",
    "contest Shade dex+sneak against=Kira",
    "Ana> Kira waits.",
    "check Vorn dex+shoot dice=5",
]

_OWN = [
    *(f"add {name} str=3 HP=30" for name in ("Abe", "Kira", "Tam", "Ash", "Vorn", "Rook", "Gone")),
    "add Shade str=3 HP=30 hidden=yes",
    *(line.format(trait="str") for line in _BEFORE_PLAY),
    'scene "Opening scene" with=Abe,Tam,Ash,Vorn,Rook',
    "task Door success=Success against=15",
    "call Tam task=Door",
    "invite Cy role=player plays=Rook",
    "grapple Ash target=Rook dice=3",
    "scene Bridge with=Kira,Vorn",
    "fight Kira vs Shade dice=20,1",
    "Ana> Kira waits.",
    "attack Vorn target=Abe dice=5",
]

_LINES = {"force": _FORCE, "crusade": _CRUSADE, OWN: _OWN}


def _start(lobby, book):
    if book == OWN:
        return start_with(lobby, "Busy", OWN_RULES.read_text("utf-8"))
    return lobby.create("Busy", book, "")


class BusyTable:
    """Plays a book's lines. `Ana: ` before one sends it from her seat, and `Ana> ` posts prose."""

    def __init__(self, served, book):
        served.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.site = served.site
        self.campaign = self.site.write_now(lambda lobby: _start(lobby, book))
        self.url = f"{served.url}/c/{self.campaign.slug}"
        self.links = {"GM": served.host_link}
        self._seats = {"GM": OWNER}
        for line in _LINES[book]:
            self.play(line)
        self.site.write_now(self._recruit)
        self.apply_url = f"{served.url}/apply/recruits"

    def _recruit(self, lobby):
        admissions = Admissions(lobby.sit(self.campaign, OWNER))
        admissions.open_link("recruits", admissions.link_mark())
        apply(lobby, self.campaign, "applicant", person="Flo", character="Wren", sheet="Str: 2")

    def play(self, line):
        self.site.write_now(lambda lobby: self._play(lobby, line))

    def _play(self, lobby, line):
        if "> " in line:
            person, prose = line.split("> ")
            session = lobby.sit(self.campaign, self._seats[person])
            session.send(Submission([], prose=prose, scene=len(session.scenes())))
            return
        person, _, line = line.rpartition(": ")
        session = lobby.sit(self.campaign, self._seats[person or "GM"])
        command = session.parse(line)
        answer = session.submit(command)
        if command.verb() == "invite":
            token = answer.result["token"]
            self.links[command.person] = f"{self.site.url}/join/{token}"
            self._seats[command.person] = seat_held_by(lobby, token)[1]

    def verbs(self):
        return self.site.write_now(lambda lobby: lobby.sit(self.campaign, OWNER).verbs)

    def play_on(self):
        """Change every sheet and open scene, and take away nothing that anyone could do."""
        self.play("condition Kira,Tam,Ash,Vorn,Rook,Shade Lucky +1")
        self.site.write_now(self._post_everywhere)

    def _post_everywhere(self, lobby):
        session = lobby.sit(self.campaign, OWNER)
        for scene in session.scenes():
            if not scene.closed:
                session.send(Submission([], prose="Time passes.", scene=scene.number))
