"""A strike in few words, for the brief form and for rounds that draw no blood."""

from collections.abc import Sequence

from msgspec import Struct

from rollbook.books.force.play.stances import Stance
from rollbook.books.force.rules import combat
from rollbook.kit import BY_HAND, EVERYONE, Die, Line


class Exchange(Struct, frozen=True):
    attacker: Stance
    attack: int
    defense: int
    dice: tuple[Die | None, Die | None]  # of the attack and the defense
    hit: bool
    dealt: str = ""  # as anyone may be told it; empty while the attacker has yet to choose

    def words(self, *, faces: bool = False) -> str:
        """The strike in words. Without `faces`, they give away no more than the totals do."""
        stance = self.attacker
        if self.hit:
            verb = "hits"
        elif stance.trance:
            verb = "meditates before"
        elif stance.withheld and not stance.sheet.hidden:  # a hidden sheet's tactics are secret
            verb = "delivers no attack on"
        else:
            verb = "does not hit"
        text = f"{stance.sheet.name} {verb} {stance.target}, {self.attack} to {self.defense}"
        notes = [BY_HAND] if any(die and die.by_hand for die in self.dice) else []
        if faces and any(self.dice):
            rolled = " and ".join(str(die.face) if die else "none" for die in self.dice)
            notes.insert(0, f"dice {rolled}")
        if notes:
            text += f" ({'; '.join(notes)})"
        if counter := combat.counter_bonus(self.attack - self.defense):
            return f"{text}, and is countered for +{counter}"
        return f"{text}, for {self.dealt}" if self.dealt else text

    @property
    def line(self) -> Line:
        return Line(f"{self.words()}.", "good" if self.hit else "plain", EVERYONE)


def round_in_a_line(number: int, exchanges: Sequence[Exchange], *, faces: bool) -> Line:
    """A round's strikes in one line. Faces are left out if any fighter's sheet is hidden."""
    if any(each.attacker.sheet.hidden for each in exchanges):
        faces = False
    text = "; ".join(each.words(faces=faces) for each in exchanges)
    return Line(f"Round {number}: {text}.", "aside", None if faces else EVERYONE)


def hits_in_a_line(number: int, exchanges: Sequence[Exchange]) -> Line:
    """A round's hits in one line, without the strikes that came to nothing."""
    text = "; ".join(each.words() for each in exchanges if each.hit)
    return Line(f"Round {number}: {text}.", about=EVERYONE)
