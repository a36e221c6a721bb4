"""A draft as it would look once posted, with its whispers marked."""

from markupsafe import Markup

from rollbook.core.refusal import Refusal
from rollbook.features.drafts.composer import Composer
from rollbook.referee.session import Session
from rollbook.render.html import pictured, prose
from rollbook.web.common.page_requests import TEMPLATES, PageRequest
from rollbook.web.pictures.showing import pictures_of


def preview(visit: PageRequest, written: str) -> Markup:
    return pictured(_with_whispers(visit.session, written), pictures_of(visit).address)


def _with_whispers(session: Session, written: str) -> Markup:
    """It says what is wrong with a whisper, since the post would be refused for it."""
    try:
        parts = Composer(session).parts_of(written)
    except Refusal as refusal:
        return Markup('<p class="note">{}</p>').format(refusal.cause) + prose(written)
    if not parts:
        return prose(written)
    return Markup(TEMPLATES.get_template("drafts/preview.html").render(parts=parts))


TEMPLATES.globals["preview"] = preview
