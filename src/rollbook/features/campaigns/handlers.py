"""Choosing and listing campaigns, for whoever holds the file."""

from rollbook.books import title_of
from rollbook.core.report import Answer, Fact, Line, Report
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.campaigns.verbs import Campaigns, Use
from rollbook.language.catalogue import no_campaign
from rollbook.store.campaign_store import CampaignStore
from rollbook.store.campaigns import Campaign


def use(owner: FileOwner, command: Use, public: bool) -> Answer:
    return start_using(owner, owner.find(command.campaign), "Now playing")


def start_using(owner: FileOwner, campaign: Campaign, title: str, *notes: str) -> Answer:
    """Make this the campaign in use, and say so."""
    with owner.database.transaction(write=False):
        book = CampaignStore(owner.database, campaign).book
    title = f"{title}: {campaign.name} ({book.title})"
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
