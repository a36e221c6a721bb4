"""The HTTP API."""

from typing import Annotated, Any

from litestar import MediaType, Response, get, post
from litestar.exceptions import NotAuthorizedException
from litestar.openapi import OpenAPIConfig, ResponseSpec
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme
from litestar.params import FromQuery, HeaderParameter, JSONBody
from msgspec import Meta, Struct

from rollbook.core.names import tidy
from rollbook.core.refusal import Kind
from rollbook.core.report import Answer
from rollbook.core.value_kinds import NAME
from rollbook.features.own_rules import changing
from rollbook.features.own_rules.model import PresentRules, Preview
from rollbook.features.own_rules.verbs import ChangeRules
from rollbook.features.seats.finding import seat_held_by
from rollbook.hosting.calls import verb_writes
from rollbook.language.completion import Completions, complete
from rollbook.language.words import require_readable, verb_of
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.referee.session import Session
from rollbook.render import data as as_data
from rollbook.web.common.job_pages import job_for_request
from rollbook.web.common.page_requests import AnyRequest, Page, rendered
from rollbook.web.server_site import ServerSite

OPENAPI = OpenAPIConfig(
    title="Rollbook",
    version="1",
    description="Send any line of the command language. The token names the campaign and the seat.",
    path="/api/schema",
    render_plugins=[JsonRenderPlugin(path="/openapi.json")],
    components=Components(security_schemes={"seat": SecurityScheme(type="http", scheme="bearer")}),
    security=[{"seat": []}],
    use_handler_docstrings=True,
)


class Request(Struct):
    line: Annotated[
        str, Meta(description="A command, as it would be typed.", examples=["roll 2d6"])
    ]
    scene: Annotated[
        str | None, Meta(description="The title of the scene that it is sent from.")
    ] = None


class NewRules(Struct):
    text: Annotated[str, Meta(description="The whole rules file.")]
    version: Annotated[str, Meta(description="That of the rules which it was edited from.")] = ""
    renames: Annotated[
        dict[str, str],
        Meta(description="New names by the old, with a choice's word as CHOICE.WORD."),
    ] = {}
    accept: Annotated[str, Meta(description="The digest of a preview that has effects.")] = ""


class Accepted(Struct):
    ok: bool
    entry: Annotated[int | None, Meta(description="Its number in the log; null if not logged.")]
    result: Annotated[dict[str, Any], Meta(description="Data, which depends on the verb.")]
    text: Annotated[str, Meta(description="The result in plain text.")]


class Error(Struct):
    kind: Kind
    message: str


class Refused(Struct):
    ok: bool
    error: Error


_REFUSALS = {
    status: ResponseSpec(Refused, description=meaning, generate_examples=False)
    for status, meaning in {
        400: "The request or its line cannot be read.",
        401: "The token is missing, or its seat has ended.",
        403: "The seat may not do that.",
        409: "Something else must come first.",
        413: "The body is too large.",
        422: "The names are unknown, or the rules or a limit forbid it.",
        429: "Too many requests.",
        503: "The campaign file cannot be used just now.",
    }.items()
}


def _seated(request: AnyRequest, lobby: Lobby) -> Session:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    held = seat_held_by(lobby, token.strip()) if scheme.casefold() == "bearer" else None
    if held is None:
        raise NotAuthorizedException(
            "The token is missing, revoked or replaced. Send: Authorization: Bearer TOKEN",
            headers={"WWW-Authenticate": "Bearer"},
        )
    return lobby.sit(*held)


@post(
    "/api/commands",
    status_code=200,
    summary="Play a line",
    responses={
        200: ResponseSpec(Accepted, description="It was accepted.", generate_examples=False),
        **_REFUSALS,
    },
    exclude_from_csrf=True,  # no cookie is read here
)
async def commands(
    request: AnyRequest,
    data: JSONBody[Request],
    key: Annotated[
        str | None,
        HeaderParameter(
            name="Idempotency-Key",
            max_length=200,
            description="A repeat with the same key gets the first answer, and rolls nothing.",
        ),
    ] = None,
) -> Page:
    """Judge one command as the token's seat. A refusal changes nothing."""
    site: ServerSite = request.app.state.site

    def play(lobby: Lobby) -> Answer | Job[Answer]:
        session = _seated(request, lobby)
        scene = None if data.scene is None else session.scene(NAME.read(tidy(data.scene))).number
        return session.submit_unless_slow(session.parse(data.line), request=key, scene=scene)

    if verb_writes(verb_of(data.line)):
        answer = await site.write(play)
    else:
        answer = await site.read(play)
    if isinstance(answer, Job):
        answer = await job_for_request(request, answer)
    return Response(as_data.render(answer).encode(), media_type=MediaType.JSON)


@get("/api/completions", summary="Complete a line", responses=_REFUSALS)
async def completions(request: AnyRequest, line: FromQuery[str] = "") -> Completions:
    """What could come next on a half-typed line. Each offer replaces its last few characters."""

    def offer(lobby: Lobby) -> Completions:
        session = _seated(request, lobby)
        require_readable(line)
        return complete(line, session.catalogue, session)

    site: ServerSite = request.app.state.site
    return await site.read(offer)


@get("/api/rules", summary="Read the campaign's own rules", responses=_REFUSALS)
async def rules(request: AnyRequest) -> PresentRules:
    """Their file, and the version that a change must cite."""
    site: ServerSite = request.app.state.site
    return await site.read(lambda lobby: changing.present_rules(_seated(request, lobby)))


@post(
    "/api/rules/preview",
    status_code=200,
    summary="See what new rules would change",
    responses=_REFUSALS,
    exclude_from_csrf=True,
)
async def rules_preview(request: AnyRequest, data: JSONBody[NewRules]) -> Preview:
    """For the GM. Nothing is changed."""
    site: ServerSite = request.app.state.site
    return await site.read(
        lambda lobby: changing.preview(_seated(request, lobby), data.text, data.renames)
    )


@post(
    "/api/rules",
    status_code=200,
    summary="Change the campaign's own rules",
    responses={
        200: ResponseSpec(Accepted, description="They were changed.", generate_examples=False),
        **_REFUSALS,
    },
    exclude_from_csrf=True,
)
async def change_rules(request: AnyRequest, data: JSONBody[NewRules]) -> Page:
    """For the GM. It is one entry, which can be undone. A repeat is refused as stale."""
    site: ServerSite = request.app.state.site
    command = ChangeRules(data.text, data.version, data.renames, data.accept)
    answer = await site.write(lambda lobby: _seated(request, lobby).submit(command))
    return Response(as_data.render(answer).encode(), media_type=MediaType.JSON)


@get(["/api", "/api/docs"], include_in_schema=False, sync_to_thread=False)
def manual(request: AnyRequest) -> Page:
    schema = request.app.openapi_schema.to_schema()
    site: ServerSite = request.app.state.site
    return rendered(
        "api/api.html", schema=schema, url=site.url, site=site, visit=None, refusal=None
    )


@get("/api/openapi.json", include_in_schema=False, sync_to_thread=False)
def schema(request: AnyRequest) -> dict[str, Any]:
    return request.app.openapi_schema.to_schema()


ROUTES = [commands, completions, rules, rules_preview, change_rules, manual, schema]
