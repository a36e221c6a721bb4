"""What a scene's page gives the composer: the draft, the voices, and the actions on offer."""

from typing import NamedTuple

from rollbook.core.command import Command
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Pairs, slots
from rollbook.core.value_kinds import SWITCH
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import NARRATOR, OUT_OF_CHARACTER, Draft
from rollbook.features.forms.opening import open_form
from rollbook.features.sheets.model import Choices
from rollbook.features.sheets.view import SheetView
from rollbook.language.verbs import Outdated
from rollbook.referee.other_scenes import InAnotherScene
from rollbook.store.model import LONGEST_PROSE, Scene
from rollbook.web.common.form_links import is_in_a_post, opening_of
from rollbook.web.common.page_requests import PageRequest
from rollbook.web.forms.form import Form
from rollbook.web.scenes.pending_answers import PendingAnswers

MOST_VOICES = 20  # from outside the scene; Someone else has the rest
_LONGEST_PRESS = 200  # characters


class Offers(NamedTuple):
    """The actions that have a button under the composer."""

    suggested: list[type[Command]]
    others: list[type[Command]]


def composer_context(
    visit: PageRequest,
    draft: Draft,
    character: str,
    cast: list[str],
    panel: Form | None,
    refusal: Refusal | None,
) -> dict[str, object]:
    """The values that drafts/composer.html shows, and the answers that moves have in it."""
    composer = Composer(visit.session)
    actions = composer.actions(draft)
    choices = None
    warning = ""
    if character:
        sheets = SheetView(visit.session)
        choices = sheets.choices(character, draft.scene)
        warning = sheets.warning(character, list(actions.values()))
    in_scene = [other for other in composer.unsent() if other.scene == draft.scene]
    voices = _voices(visit, cast, character)
    asking_who = None if panel or refusal or character else _asking_who(visit)
    other_scenes = refusal.scenes if isinstance(refusal, InAnotherScene) else ()
    return {
        "draft": draft,
        "stored": composer.draft(draft.scene, draft.voice),
        "other_drafts": [other for other in in_scene if other.voice != draft.voice],
        "character": character,
        "voices": voices,
        "chips": {
            id: (command.label(), details_of(command, character)) for id, command in actions.items()
        },
        "warning": warning,
        "actions_of": composer.actions,
        "details_of": details_of,
        "pending": PendingAnswers(visit.session, draft, panel, visit.query("who") or character),
        "other_scenes": other_scenes,
        "agreeing": _agreeing(visit, other_scenes),
        "offers": _offers(visit, choices, cast or voices),
        "openings": choices.openings if choices else [],
        "panel": panel,
        "barred": _barred(visit, panel) if panel and not actions else "",
        "unmet": SheetView(visit.session).unmet(voices),
        "asking_who": asking_who,
        "candidates": _candidates(visit, asking_who, cast) if asking_who else [],
        "NARRATOR": NARRATOR,
        "OUT_OF_CHARACTER": OUT_OF_CHARACTER,
        "LONGEST_PROSE": LONGEST_PROSE,
    }


def draft_of(visit: PageRequest, scene: int) -> Draft:
    """A page keeps its voice in its address, so that another tab's choice does not change it."""
    composer = Composer(visit.session)
    asked = visit.request.query_params.get("as")
    if asked is not None and composer.may_speak_as(asked):
        return composer.draft(scene, str(asked))
    return composer.draft(scene, composer.voice(scene))


def character_of(composer: Composer, draft: Draft) -> str:
    """The character in whose voice a draft is written, if this seat may still speak as them."""
    if draft.voice in (NARRATOR, OUT_OF_CHARACTER) or not composer.may_speak_as(draft.voice):
        return ""
    return draft.voice


def panel_of(visit: PageRequest, draft: Draft) -> Form | None:
    """The form of the action that is being chosen. It closes for good once its draft is posted."""
    kind = visit.session.verbs.get(visit.query("do"))
    if kind is None or not is_in_a_post(kind):
        return None
    if visit.session.scene(draft.scene).closed and visit.request.method == "GET":
        return None
    if visit.query("draft") not in ("", str(draft.id)):
        return None
    who = visit.query("who") or character_of(Composer(visit.session), draft)
    if kind.is_personal() and not who:
        return None
    return Form(open_form(visit.session, kind, opening_of(visit, who, draft.scene)))


def _voices(visit: PageRequest, cast: list[str], character: str) -> list[str]:
    """The characters under Post as. Those who are in the scene come first."""
    voices = [name for name in cast if visit.seat.acts_for(name)]
    voices += visit.session.own_characters()
    if visit.seat.is_gm:
        voices += SheetView(visit.session).open_characters(MOST_VOICES)
    if character:
        voices.append(character)
    return list(dict.fromkeys(voices))


def _barred(visit: PageRequest, panel: Form) -> str:
    """The character whose form is open, if they cannot take its action as things stand.

    This says nothing of a draft with earlier actions, which may clear the way.
    """
    sheet = panel.plan.sheet
    if sheet is None or not visit.seat.acts_for(sheet.name):
        return ""
    is_able = any(SheetView(visit.session).able_to(panel.kind, [sheet.name]))
    return "" if is_able else sheet.name


def _asking_who(visit: PageRequest) -> type[Command] | None:
    """The action that was chosen, if it needs a character and has none yet."""
    kind = visit.session.verbs.get(visit.query("do"))
    if kind and kind.is_personal() and not visit.query("who"):
        return kind
    return None


def _candidates(visit: PageRequest, kind: type[Command], cast: list[str]) -> list[str]:
    """Those for whom the action could be taken."""
    names = cast if cast and not visit.query("all") else visit.session.characters()
    return list(SheetView(visit.session).able_to(kind, names))


def _agreeing(visit: PageRequest, scenes: tuple[Scene, ...]) -> str:
    """The press that was just made, with agreement to play in these scenes and to nothing else."""
    button, _, _ = visit.value("press").partition(":")
    numbers = [*agreed_scenes(visit), *(scene.number for scene in scenes)]
    return ":".join([button, *map(str, numbers)])


def agreed_scenes(visit: PageRequest) -> list[int]:
    """The other scenes in which this press agrees to play. Its value is then like `post:2`."""
    _, *words = visit.value("press")[:_LONGEST_PRESS].split(":")
    return [int(word) for word in words if word.isdecimal()]


def _offers(visit: PageRequest, choices: Choices | None, present: list[str]) -> Offers:
    """There are `choices` only when the draft is in a character's voice."""
    sheets = SheetView(visit.session)
    offers = Offers([], [])
    for kind in visit.session.verbs.values():
        if not (is_in_a_post(kind) and visit.seat.may_use(kind) and _suits_voice(kind, choices)):
            continue
        if choices is None and kind.is_personal() and not any(sheets.able_to(kind, present)):
            continue
        is_suggested = kind in choices.suggested if choices else not kind.is_personal()
        if is_suggested:
            offers.suggested.append(kind)
        else:
            offers.others.append(kind)
    return offers


def _suits_voice(kind: type[Command], choices: Choices | None) -> bool:
    if choices and kind not in choices.allowed:
        return False
    if not kind.is_personal():
        return True
    if kind.gm_only:
        return choices is None  # what the GM does to someone is the narrator's action
    return choices is not None and choices.can_act


def details_of(command: Command, voice: str) -> str:
    """All that an action will play, in the words of its form."""
    if isinstance(command, Outdated):
        return command.cause
    given = dict(command.hint().given)
    parts = []
    for slot in slots(type(command)):
        text = given.get(slot.key)
        if isinstance(slot.spec, Pairs):
            parts += [f"{key.lstrip('+')} {value}" for key, value in getattr(command, slot.field)]
        elif text and slot.spec.value is SWITCH:
            parts.append(slot.label if text == "yes" else f"{slot.label}: no")
        elif text and text != voice:
            parts.append(text if slot.required else f"{slot.label.rstrip('?')}: {text}")
    return " · ".join(parts)
