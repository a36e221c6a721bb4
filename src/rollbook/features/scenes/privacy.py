"""Making a scene private, and opening it again."""

from msgspec.structs import replace

from rollbook.core.names import exactly
from rollbook.core.refusal import Refusal, Unconfirmed
from rollbook.features.scenes.verbs import SetScene
from rollbook.referee.context import SeatContext
from rollbook.referee.session import Session
from rollbook.store.model import Scene


def with_privacy(ctx: SeatContext, scene: Scene, command: SetScene) -> Scene:
    """A scene whose other changes are made, with the audience that the command asks for."""
    if command.private is False:
        return replace(scene, private=False)
    if command.private and not scene.private:
        _require_another_for_everyone(ctx, scene)
        if command.cast is None and not scene.named:  # its cast is whoever has been there
            there = [sheet.name for sheet in ctx.secrecy.cast_of(scene)]
            scene = _with_named(scene, there)
        scene = replace(scene, private=True)
    if ctx.secrecy.is_among(scene.audience):
        return scene
    own = ctx.secrecy.own_in_play()
    if len(own) != 1:
        raise Refusal("illegal", "You could not read it. Put one of your characters in its cast.")
    return _with_named(scene, own)


def _with_named(scene: Scene, names: list[str]) -> Scene:
    return replace(scene, named=tuple(dict.fromkeys([*scene.named, *names])))


def _require_another_for_everyone(ctx: SeatContext, scene: Scene) -> None:
    """Every seat needs somewhere for its lines to go."""
    others = [each for each in ctx.secrecy.scenes() if each.number != scene.number]
    if all(each.private or each.apart for each in others):
        raise Refusal(
            "illegal", "This is the only scene that everyone can read. Start another one first."
        )


def require_kept_private(session: Session, command: SetScene) -> None:
    """Ask first if a form would open a private scene, since what is read cannot be taken back."""
    if command.private is not False:
        return
    private = [scene.title for scene in session.scenes() if scene.private]
    if title := exactly(command.title, private):
        raise Unconfirmed(
            "illegal", f"Everyone will be able to read {title}, with all its past posts and rolls."
        )
