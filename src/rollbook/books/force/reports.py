"""A Force d20 character in words, and as data."""

from msgspec.structs import asdict, replace

from rollbook.books.force.house import House
from rollbook.books.force.rules.body import FALLEN
from rollbook.books.force.rules.meditation import posts_for_next_point
from rollbook.books.force.sheet import Sheet
from rollbook.kit import Card, Cell, Colour, CommandContext, Data, Fact, Gauge, Tag, counted, rated

PERILS = {"pinned": "pinned", "limb": "limb crushed", "chest": "chest crushed"}


def condition(sheet: Sheet) -> str:
    """How the character is, in one line."""
    if sheet.state == "dead":
        return "dead"
    wounds = []
    if sheet.health < sheet.full_health:
        wounds.append(f"health {_out_of(sheet.health, sheet.full_health)}")
    if sheet.stamina < sheet.full_stamina:
        wounds.append(f"stamina {_out_of(sheet.stamina, sheet.full_stamina)}")
    marks = []
    if sheet.state == "unconscious":
        marks.append("unconscious")
    marks.append(f"{', '.join(wounds)} (-{sheet.penalty} to rolls)" if wounds else "unhurt")
    if sheet.attunement_max or sheet.attunement:
        marks.append(f"attunement {_attunement(sheet)}")
    return ", ".join(marks + _burdens(sheet))


def _out_of(now: int, full: int) -> str:
    """Health or stamina in words. Most sheets count down from 0, which alone would read as dead."""
    if full:
        return f"{now}/{full}"
    return str(now) if now else "full"


def _attunement(sheet: Sheet) -> str:
    pool = f"{sheet.attunement}/{sheet.attunement_max}"
    if sheet.attunement > sheet.attunement_max:
        return f"{pool} (surplus for {counted(sheet.surplus_posts, 'post')})"
    return pool


def _burdens(sheet: Sheet) -> list[str]:
    marks = []
    if sheet.peril:
        marks.append(PERILS[sheet.peril.kind])
    if sheet.disarmed:
        marks.append("disarmed")
    if sheet.bonus:
        marks.append(f"counter bonus +{sheet.bonus}")
    if sheet.taint:
        marks.append(f"taint {sheet.taint}")
    return marks


def part_name(part: str) -> str:
    return part.replace("-", " ")


def facts(ctx: CommandContext, sheet: Sheet) -> list[Fact]:
    house = ctx.rules(House)
    stats = {name: n for name, n in sheet.traits.items() if not house.is_technique(name)}
    marks = [sheet.state]
    if sheet.penalty:
        marks.append(f"-{sheet.penalty} to rolls")
    if sheet.fight is not None:
        marks.append("fighting")
    if not sheet.living:
        marks.append("not a living being")
    marks += _burdens(sheet)
    rows = {
        "Stats": rated(stats),
        "Techniques": rated({name: n for name, n in sheet.traits.items() if name not in stats}),
        "Health": _out_of(sheet.health, sheet.full_health),
        "Stamina": _out_of(sheet.stamina, sheet.full_stamina),
        "Attunement": _attunement(sheet),
        "Training": training(sheet) if sheet.trained or sheet.training_halves else "",
        "Practice": _practice(sheet, house.posts_a_rank),
        "Power costs": ", ".join(f"{power} ({cost})" for power, cost in sheet.costs.items()),
        "Alignment": f"light {sheet.light}, dark {sheet.dark}",
        "Lost": ", ".join(map(part_name, sheet.lost)),
        "Tactics": _tactics(sheet),
        "State": ", ".join(marks),
        "Hidden": "yes" if sheet.hidden else "",
    }
    return [Fact(label, text) for label, text in rows.items() if text]


def columns(sheet: Sheet) -> dict[str, Cell]:
    return {
        "Health": sheet.health,
        "Stamina": sheet.stamina,
        "Attunement": sheet.attunement,
        "Trained": sheet.trained,
        "Training posts": in_posts(sheet.training_halves),
        "Practice": _practice(sheet),
        "Light": sheet.light,
        "Dark": sheet.dark,
    }


def _practice(sheet: Sheet, price: int = 0) -> str:
    return rated({p: tally(n, price) for p, n in sheet.practice_halves.items() if n})


def in_posts(halves: int) -> float:
    """Half posts as posts: a whole number where it can be one."""
    return halves / 2 if halves % 2 else halves // 2


def tally(halves: int, price: int) -> str:
    """Practice so far, out of the price of a rank if the table has one."""
    posts = in_posts(halves)
    return f"{posts} of {counted(price, 'post')}" if price else counted(posts, "post")


def training(sheet: Sheet) -> str:
    return (
        f"{counted(sheet.trained, 'point')} trained, {in_posts(sheet.training_halves)} "
        f"of {posts_for_next_point(sheet.trained)} posts toward the next"
    )


def _tactics(sheet: Sheet) -> str:
    tactics = sheet.tactics
    parts = []
    if tactics.attack:
        parts.append(f"attack {tactics.attack}")
    if tactics.arms != "lethal":
        parts.append(tactics.arms)
    if tactics.cost:
        parts.append(f"cost {tactics.cost}")
    if tactics.defense:
        parts.append(f"defense {tactics.defense}")
    if tactics.deal != "ask":
        parts.append(f"deals {tactics.deal}")
    if sheet.auto:
        parts.append("auto")
    return ", ".join(parts)


def data(sheet: Sheet) -> Data:
    plain = (
        "name", "traits", "health", "full_health", "stamina", "full_stamina", "penalty", "state",
        "attunement", "attunement_max", "surplus_posts", "trained", "light", "dark", "taint",
        "bonus", "disarmed", "living", "hidden",
    )  # fmt: skip
    return {key: getattr(sheet, key) for key in plain} | {
        "training": sheet.training_halves / 2,
        "training_needed": posts_for_next_point(sheet.trained),
        "practice": {power: halves / 2 for power, halves in sheet.practice_halves.items()},
        "costs": dict(sheet.costs),
        "peril": sheet.peril.kind if sheet.peril else "none",
        "lost": list(sheet.lost),
        "fighting": sheet.fight is not None,
        "tactics": asdict(sheet.tactics) | {"auto": sheet.auto},
    }


def public(result: Data) -> Data:
    """The part of a result that anyone may see."""
    keys = (
        "total",
        "success",
        "outcome",
        "round",
        "strikes",
        "victors",
        "amount",
        "damage",
        "target",
        "task",
    )
    return {key: result[key] for key in keys if key in result}


def card(sheet: Sheet) -> Card:
    return Card(_gauges(sheet), _tags(sheet))


def _gauges(sheet: Sheet) -> list[Gauge]:
    held = sheet.attunement
    most = sheet.attunement_max
    gauges = [
        _pool("Health", sheet.health, sheet.full_health, "red"),
        _pool("Stamina", sheet.stamina, sheet.full_stamina, "green"),
    ]
    if held or most:
        share = min(held, most) / max(held, most)
        gauges.append(
            Gauge("Attunement", f"{held}/{most}", share, "blue", "yellow" if held > most else None)
        )
    if sheet.points.total:
        share = sheet.light / sheet.points.total
        gauges.append(
            Gauge("Light, dark", f"{sheet.light} : {sheet.dark}", share, "yellow", "purple")
        )
    return gauges


def _tags(sheet: Sheet) -> list[Tag]:
    tags = []
    if sheet.state != "up":
        tags.append(Tag(sheet.state, "bad"))
    if sheet.penalty:
        tags.append(Tag(f"−{sheet.penalty} to rolls", "bad"))
    tags += [Tag(f"no {part_name(part)}", "bad") for part in sheet.lost]
    tags += [Tag(burden, "bad") for burden in _burdens(replace(sheet, bonus=0))]
    if sheet.bonus:
        tags.append(Tag(f"counter +{sheet.bonus}", "good"))
    surplus = sheet.attunement - sheet.attunement_max
    if surplus > 0:
        tags.append(Tag(f"surplus of {surplus} for {sheet.surplus_posts} more", "good"))
    if sheet.fight is not None:
        tags.append(Tag("fighting"))
    if sheet.trained or sheet.training_halves:
        tags.append(Tag(training(sheet)))
    return tags


def _pool(label: str, now: int, full: int, colour: Colour) -> Gauge:
    share = (max(now, FALLEN) - FALLEN) / (full - FALLEN)
    return Gauge(label, _out_of(now, full), share, colour)


def with_fractions(data: Data) -> Data:
    """Make a sheet's counts of posts floats again. They are the only fractions that are stored."""
    practice = data.get("practice")
    if isinstance(practice, dict) and "training_needed" in data:
        _make_float(data, "training")
        for power in practice:
            _make_float(practice, power)
    return data


def _make_float(holder: Data, key: str) -> None:
    if type(holder.get(key)) is int:
        holder[key] = float(holder[key])
