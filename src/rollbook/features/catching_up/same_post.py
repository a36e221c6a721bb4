"""Whether two action lines, on two copies of a thread, stand in one post."""

from rollbook.features.catching_up.digests import are_alike
from rollbook.features.catching_up.model import Marks
from rollbook.features.catching_up.occurrences import Occurrence


def is_on_same_page(line: Occurrence, other: Marks) -> bool:
    return line.marks.shares(other, "page") and line.marks.has_prose_of(other)


def is_in_same_post(line: Occurrence, other: Marks) -> bool:
    """Whether two lines with the same words are surely one, on two copies of a thread."""
    one = line.marks
    same_prose = one.has_prose_of(other)
    shares_prose = one.shares(other, "above") or one.shares(other, "below")
    is_apart = one.is_dated_apart(other)
    if one.shares(other, "stamp") and (same_prose or one.shares(other, "above")) and not is_apart:
        return True
    follows_the_same = one.shares(other, "before") and one.shares(other, "above")
    # A forum's times move with the reader's time zone, but chance does not repeat all this.
    if follows_the_same and line.has_faces_of(other):
        return True
    is_newer = bool(one.clock and other.day) and not one.day  # a date never turns into "Today"
    if is_apart or is_newer or one.conflicts(other, "clock"):
        return False
    if same_prose and one.shares(other, "clock") and line.has_faces_of(other):
        return True
    if one.shares(other, "before"):
        return shares_prose or (same_prose and not one.conflicts(other, "after"))
    if same_prose and one.has_prose:
        # A signature says nothing of which post this is.
        has_own_prose = bool(one.above) or not line.is_signed
        starts_alike = has_own_prose and not one.conflicts(other, "before")
        return starts_alike or one.shares(other, "after") or one.shares(other, "clock")
    return False


def may_be_same_post(one: Marks, other: Marks, near: set[str]) -> bool:
    """Whether anything ties two lines to one post. `near` is the prose around the first."""
    is_apart = one.is_dated_apart(other) or one.conflicts(other, "clock")
    has_its_number = one.shares(other, "serial") and one.shares(other, "scene")
    if not is_apart and (has_its_number or one.shares(other, "stamp")):
        return True
    if one.has_prose and one.has_prose_of(other):
        return not (is_apart and one.conflicts(other, "before"))
    if is_apart:
        return False
    if one.shares(other, "previous"):
        return True
    has_its_prose = (other.above or other.below) in near
    # What follows may be only the page's footer, so something else must agree as well.
    is_alike = one.shares(other, "words") or one.has_prose_of(other)
    ends_alike = is_alike and one.shares(other, "after") and not one.conflicts(other, "before")
    return has_its_prose or ends_alike or one.shares(other, "before") or one.shares(other, "above")


def may_be_rewritten(line: Occurrence, other: Marks, is_recent: bool) -> bool:
    """Whether a line may be an earlier one of its character's, in a post that has other prose."""
    one = line.marks
    if one.shares(other, "words") and line.has_faces_of(other):
        return True
    if one.shares(other, "deed") and are_alike(one.sketch, other.sketch):
        return True
    return is_recent and (line.line.post.is_edited or one.shares(other, "clock"))


def findable_by(marks: Marks) -> list[str]:
    prose = (marks.above, marks.below, marks.before, marks.after, marks.previous)
    return [mark for mark in (marks.stamp, marks.serial, *prose) if mark]
