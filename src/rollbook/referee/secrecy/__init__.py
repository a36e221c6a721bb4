"""The one place that decides what a seat may see.

Where a hidden sheet is involved, only what is known to be harmless gets through.
"""

from rollbook.referee.secrecy.filter import SecrecyFilter

__all__ = ["SecrecyFilter"]
