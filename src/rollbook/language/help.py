"""Help, drawn from the commands themselves."""

from rollbook.books import installed
from rollbook.core.book import Book
from rollbook.core.command import Command
from rollbook.core.hints import Hint
from rollbook.core.names import fold
from rollbook.core.report import Answer, Block, Fact, Heading, Line, Report
from rollbook.core.slots import Slot, Word, slots
from rollbook.language.catalogue import Catalogue, how_to_begin


def usage(kind: type[Command]) -> str:
    """The verb with its words and the options that it cannot do without."""
    words = [kind.verb()]
    for slot in slots(kind):
        if isinstance(slot.spec, Word):
            hint = f"{slot.spec.after} {slot.spec.value.hint}".lstrip()
            words.append(hint if slot.required else f"[{hint}]")
        elif slot.required:
            words.append(spelt(slot))
    return " ".join(words)


def spelt(option: Slot) -> str:
    """An option as help shows it, such as `for=TEXT`."""
    return f"{option.key}={option.spec.value.hint}"


def options(kind: type[Command]) -> list[Slot]:
    return [slot for slot in slots(kind) if not isinstance(slot.spec, Word)]


def purpose(kind: type[Command]) -> str:
    return f"{'GM: ' if kind.gm_only else ''}{kind.__doc__}"


def about(topic: str | None, catalogue: Catalogue) -> Answer:
    """Help on one verb, or with no topic the list of them all."""
    report = _explanation(topic, catalogue) if topic else _overview(catalogue)
    return Answer(report, {"verbs": list(catalogue.verbs)})


def _overview(catalogue: Catalogue) -> Report:
    sections = [(book.title, tuple(book.handlers)) for book in _books(catalogue)]
    blocks: list[Block] = []
    for title, kinds in [*sections, ("Every book", catalogue.general)]:
        blocks.append(Heading(title))
        blocks += [Fact(kind.verb(), _first_sentence(purpose(kind))) for kind in kinds]
    blocks.append(
        Line("", "aside", hints=(Hint("help", "VERB", "For a verb's options and examples"),))
    )
    if catalogue.book is None:
        blocks.append(Line("", "aside", hints=(how_to_begin(),)))
    return Report("Verbs", tuple(blocks))


def _first_sentence(text: str) -> str:
    return text.split(". ")[0].rstrip(".")


def _explanation(typed: str, catalogue: Catalogue) -> Report:
    """Help on a verb. With no campaign open, each book that has the verb gets a section."""
    found = {}
    for book in _books(catalogue):
        if kind := catalogue.under(book).verbs.get(fold(typed)):
            found[kind] = book
    kinds = list(found) or [catalogue.find(typed)]
    blocks: list[Block] = []
    for kind in kinds:
        under = f" ({found[kind].title})" if len(kinds) > 1 else ""
        blocks += [Heading(usage(kind) + under), Line(purpose(kind))]
        blocks += [Fact(spelt(option), option.spec.help) for option in options(kind)]
        blocks += [Heading("Examples"), *(Line(example) for example in kind.examples)]
    return Report(f"Help for {kinds[0].verb()}", tuple(blocks))


def _books(catalogue: Catalogue) -> tuple[Book, ...]:
    return (catalogue.book,) if catalogue.book else tuple(installed().values())
