"""The marks by which an action line is known again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from hashlib import blake2b

from rollbook.core.names import fold
from rollbook.features.catching_up.digests import digest, phrases, sketch, wording
from rollbook.features.catching_up.headers import CLOCK
from rollbook.features.catching_up.model import CUT_SHORT, Marks
from rollbook.features.catching_up.page import Line
from rollbook.features.catching_up.statements import ROLLED

_NEAR = 6  # lines
_LONGEST_LEAD = 12  # lines


def marks_of(lines: Sequence[Line], scene: int) -> dict[int, Marks]:
    """The marks of each action line, by its place among the lines."""
    story = [place for place in story_of(lines) if lines[place].quoted != "yes"]
    before = _running_digests(lines, story)
    after = _running_digests(lines, reversed(story))
    above = _prose_beside(lines, range(len(lines)))
    below = _prose_beside(lines, reversed(range(len(lines))))
    dice = _digests_by_post(line for line in lines if line.kind == "dice")
    posts = _digests_by_post(lines[place] for place in story if lines[place].kind == "prose")
    previous = dict(zip(list(posts)[1:], posts.values(), strict=False))
    marks = {}
    page = blake2b(digest_size=8)
    for place, line in enumerate(lines):
        page.update(line.text.encode() + b"\n")
        if line.statement:
            clock = CLOCK.search(line.post.stamp)
            beside = above.get(place, below.get(place))
            around = lead_of(lines, place)
            if place in below:
                around.insert(1, lines[below[place]])  # Only the nearest phrases are kept.
            marks[place] = Marks(
                name=wording(line.statement.name),
                words=wording(line.statement.words),
                above=lines[above[place]].digest if place in above else "",
                below=lines[below[place]].digest if place in below else "",
                before=before.get(above.get(place, place), ""),
                after=after.get(below.get(place, place), ""),
                stamp=wording(line.post.stamp),
                clock=wording(clock[0].lstrip("0")) if clock else "",
                page=page.hexdigest(),
                deed=wording(ROLLED.sub("", line.statement.words)),
                dice=dice.get(line.post.number, ""),
                author=wording(line.post.byline),
                day=wording(line.post.day),
                serial=wording(line.post.serial),
                scene=str(scene),
                previous=previous.get(line.post.number, ""),
                sketch="" if beside is None else sketch(lines[beside].text),
                phrases=phrases(each.text for each in around if each.quoted != "yes"),
            )
    return marks


def _digests_by_post(lines: Iterable[Line]) -> dict[int, str]:
    found = defaultdict(list)
    for line in lines:
        if line.quoted != "yes":
            found[line.post.number].append(line.digest)
    return {number: digest(*digests) for number, digests in found.items()}


def lead_of(lines: Sequence[Line], place: int) -> list[Line]:
    """The text between a post's header and one of its lines, the nearest first."""
    lead = []
    for line in reversed(lines[max(0, place - _LONGEST_LEAD) : place]):
        if line.post is not lines[place].post or line.kind in ("header", "byline"):
            break
        if line.kind in ("prose", "other") and not line.is_the_forums:
            lead.append(line)
    return lead


def prose_near(lines: Sequence[Line], place: int) -> set[str]:
    """Digests of the prose around a line, within its post."""
    near = lines[max(0, place - _NEAR) : place + _NEAR + 1]
    own = (line for line in near if line.post is lines[place].post and line.quoted == "no")
    return {line.digest for line in own if line.kind == "prose"}


def story_of(lines: Sequence[Line]) -> list[int]:
    """The places of the action lines and the prose. What is above every post is the forum's own."""
    has_posts = bool(lines) and lines[-1].post.number > 0
    story = []
    for place, line in enumerate(lines):
        is_in_a_post = line.post.number > 0 or not has_posts
        if line.kind == "action" or (line.kind == "prose" and is_in_a_post):
            story.append(place)
    return story


def _running_digests(lines: Sequence[Line], story: Iterable[int]) -> dict[int, str]:
    """For each line of the story, a digest of it from two lines of prose back.

    One would not do, since it may be a signature, which follows many posts.
    """
    digests = {}
    since_last = ""
    since_last_but_one = ""
    prose_lines = 0
    for place in story:
        is_cut_short = prose_lines < 2 and since_last_but_one
        digests[place] = CUT_SHORT + since_last_but_one if is_cut_short else since_last_but_one
        own = lines[place].digest
        if lines[place].kind == "prose":
            since_last_but_one = digest(since_last, own)
            since_last = own
            prose_lines += 1
        else:
            since_last_but_one = digest(since_last_but_one, own)
            since_last = digest(since_last, own)
    return digests


def _prose_beside(lines: Sequence[Line], places: Iterable[int]) -> dict[int, int]:
    """For each action line, the prose that it follows, but for its own actions and dice."""
    beside = {}
    prose: int | None = None
    actor = ""
    for place in places:
        line = lines[place]
        if line.statement:
            name = fold(line.statement.name)
            if actor not in ("", name):
                prose = None
            actor = name
            if prose is not None and lines[prose].in_quote == line.in_quote:
                beside[place] = prose
        elif line.kind == "prose":
            prose = place
            actor = ""
        elif line.kind != "dice":
            prose = None
    return beside
