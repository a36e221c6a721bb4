"""The one place that decides what a seat may see.

Where a hidden sheet is involved, only what is known to be harmless gets through.
"""

from rollbook.referee.secrecy.filter import SecrecyFilter, public_sheets

__all__ = ["SecrecyFilter", "public_sheets"]
