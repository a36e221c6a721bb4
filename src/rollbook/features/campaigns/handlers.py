"""Starting, choosing and listing campaigns, for whoever holds the file."""

from rollbook.books import open_book, title_of
from rollbook.core.names import fold
from rollbook.core.report import Answer, Fact, Line, Report
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.campaigns.verbs import Campaigns, New, Use
from rollbook.language.catalogue import no_campaign
from rollbook.store import campaigns
from rollbook.store.campaigns import Campaign


def new(owner: FileOwner, command: New, public: bool) -> Answer:
    book = fold(command.rules)
    example = owner.runtime.features.catalogue(book).verbs["add"].examples[0]
    with owner.database.transaction(write=True):
        campaign = campaigns.create(owner.database, command.campaign, book)
    return start_using(owner, campaign, "A new campaign", f"Add someone: {example}")


def use(owner: FileOwner, command: Use, public: bool) -> Answer:
    return start_using(owner, owner.find(command.campaign), "Now playing")


def start_using(owner: FileOwner, campaign: Campaign, title: str, *notes: str) -> Answer:
    """Make this the campaign in use, and say so."""
    title = f"{title}: {campaign.name} ({open_book(campaign.book).title})"
    owner.use(campaign)
    report = Report(title, tuple(Line(note, "aside") for note in notes))
    return Answer(report, {"campaign": campaign.name, "rules": campaign.book})


def list_campaigns(owner: FileOwner, command: Campaigns, public: bool) -> Answer:
    every = owner.campaigns()
    current = owner.campaign
    if current is None:
        raise no_campaign()
    facts = []
    for campaign in every:
        text = title_of(campaign.book)
        if campaign == current:
            text += ", in use"
        facts.append(Fact(campaign.label, text))
    rows = [{"name": each.label, "rules": each.book} for each in every]
    return Answer(Report("Campaigns", tuple(facts)), {"campaigns": rows, "in_use": current.label})
