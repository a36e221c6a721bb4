"""What a Star Crusade sheet takes into a scene apart, and what comes back."""

from rollbook.kit import SheetCopies


class CrusadeCopies(SheetCopies):
    wounds = ("hampered",)
    passing = ("mishap", "contests")
