"""Jobs that give advice for a move, and the outlook of an encounter. Their answers are kept."""

from msgspec.structs import replace

from rollbook.core.boards import Board
from rollbook.core.moves import Move
from rollbook.core.records import HouseRules, key_of
from rollbook.core.refusal import FileFault, Refusal
from rollbook.core.report import Answer, Bar
from rollbook.features.odds.outlook import boards_after, chance_after
from rollbook.language.verbs import Odds
from rollbook.referee.jobs import Job
from rollbook.referee.session import Session


def advice_job(session: Session, move: Move) -> Job[Answer] | None:
    """It is worked out once for each state of those whom it involves."""
    if move.advice is None:
        return None
    query = Odds(move.advice) if move.advice.logged else move.advice
    ctx = session.context()
    names = [move.who]
    for board in session.book.boards(ctx, ctx.sheets([move.who])):
        names += board.names
    last_change = max(map(session.store.log.last_noticed, names))
    awaited = session.book.awaited(ctx, ctx.sheets([move.who]))
    has_secrets = any(map(ctx.keeps_secret, awaited))
    key = _key(session, names, (str(query), last_change, has_secrets))
    return session.job(Session.answer, query, key=key)


def outlook_jobs(session: Session, board: Board, rounds: int) -> list[Job[Bar | None]]:
    """A job for each of the latest rounds, which gives the first side's chance as it began."""
    name = board.names[0]
    jobs = []
    rules_since = max(session.store.log.rule_changes(), default=0)
    # The present rules would misread the sheets of a round that began before them.
    moments = [(label, entry) for label, entry in board.rounds[-rounds:] if entry >= rules_since]
    if board.rounds and not moments:
        latest = max(rules_since, *map(session.store.log.last_noticed, board.names))
        moments = [(f"After #{latest}", latest)]
    for label, entry in moments:
        # Someone who has left since then still counts towards that round's chances.
        then = boards_after(session.context(), name, entry)
        names = [each for past in then for each in past.names]
        key = _key(session, names, (board.began, name, entry, label))
        jobs.append(session.job(_chance, name, entry, label, key=key))
    return jobs


def _key(session: Session, names: list[str], state: object) -> str:
    """Seats that may see the same of these characters share one answer."""
    rules = session.store.log.get(key_of(HouseRules, ""))
    rule_changes = session.store.log.rule_changes()[-1:]
    hidden = [session.secrecy.hides(name) for name in names]
    return repr((session.campaign.slug, session.store.apart, state, rules, rule_changes, hidden))


def _chance(session: Session, name: str, entry: int, label: str) -> Bar | None:
    """None if this seat may not know it, as when a sheet is hidden."""
    ctx = session.context()
    try:
        bar = chance_after(ctx, name, entry)
        ctx.secrecy.require_open(ctx)
    except FileFault:
        raise
    except Refusal:
        return None
    return replace(bar, label=f"{label}: {bar.label}") if bar else None
