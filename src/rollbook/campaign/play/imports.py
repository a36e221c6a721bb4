"""The name by which a session reviews a reading."""

from rollbook.campaign.importing.review import reviewed as tried

__all__ = ["tried"]
