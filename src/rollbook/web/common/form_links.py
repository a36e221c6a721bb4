"""Which verbs a page offers as forms, and the way to each. A hint becomes a button here."""

from collections.abc import Iterable, Iterator
from urllib.parse import urlencode

from rollbook.core.command import Command, SheetCommand
from rollbook.core.hints import Hint
from rollbook.core.sheet_verbs import ShowSheet
from rollbook.core.slots import slots
from rollbook.dice.verb import FreeRoll
from rollbook.features.forms.model import Opening
from rollbook.features.registry import FEATURES
from rollbook.web.common.page_requests import TEMPLATES, PageRequest

GENERAL = FEATURES.catalogue(None).general
GIVEN = "v."  # before a key in an address, for what its field starts as


def has_form(kind: type[Command]) -> bool:
    return kind not in GENERAL or bool(kind.menu.label)


def is_in_a_post(kind: type[Command]) -> bool:
    """Whether the composer offers it. The other forms have pages of their own."""
    return kind is FreeRoll or not (kind in GENERAL or issubclass(kind, SheetCommand | ShowSheet))


def form_query(verb: str, who: str = "", given: Iterable[tuple[str, str]] = ()) -> str:
    """The query that opens a verb's form for someone, with these fields filled in."""
    query = {}
    if verb:
        query["do"] = verb
    if who:
        query["who"] = who
    for key, text in given:
        query[GIVEN + key] = text
    return urlencode(query)


def opening_of(visit: PageRequest, subject: str, scene: int | None) -> Opening:
    """How the request's address asks for a form to be opened."""
    params = visit.request.query_params
    given = {key.removeprefix(GIVEN): params[key] for key in params if key.startswith(GIVEN)}
    return Opening(subject, None if visit.query("all") else scene, given, visit.number("entry"))


def buttons_for(
    visit: PageRequest, hints: Iterable[Hint], scene: int | None = None
) -> Iterator[tuple[str, str]]:
    """A label and an address for each hint that this seat could follow."""
    hints = list(hints)
    for hint in hints:
        kind = visit.session.verbs.get(hint.verb)
        if kind is None or not visit.seat.may_use(kind):
            continue
        given = dict(hint.given)
        who = given.pop(slots(kind)[0].key, "") if kind.is_personal() else ""
        if "entry" in given:
            yield f"Go to entry {given['entry']}", visit.url(f"/log/{given['entry']}")
            continue
        has_an_actor = not kind.is_personal() or (who and visit.seat.acts_for(who))
        if has_form(kind) and has_an_actor:
            label = hint.why if _has_rival(hint, hints) else kind.label()
            path = f"/s/{scene}" if scene and is_in_a_post(kind) else f"/do/{hint.verb}"
            yield label, f"{visit.url(path)}?{form_query(hint.verb, who, given.items())}#compose"


def _has_rival(hint: Hint, hints: list[Hint]) -> bool:
    """Whether another hint fills in the same form differently, so that each needs its own label."""
    others = (other for other in hints if other.verb == hint.verb)
    return bool(hint.why) and any(other.given != hint.given for other in others)


TEMPLATES.globals |= {"buttons_for": buttons_for, "form_query": form_query}
