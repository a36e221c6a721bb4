"""A Force d20 character in words, and as data."""

from msgspec.structs import asdict, replace

from rollbook.books.force.house import House
from rollbook.books.force.rules.body import FALLEN
from rollbook.books.force.rules.meditation import posts_for_next_point
from rollbook.books.force.sheet import Sheet
from rollbook.kit import Card, Cell, Colour, CommandContext, Data, Fact, Gauge, Tag, counted, rated

PERILS = {"pinned": "pinned", "limb": "limb crushed", "chest": "chest crushed"}


def condition(sheet: Sheet) -> str:
    if sheet.state == "dead":
        return "dead"
    wounds = [
        f"{pool} {_out_of(now, full)}"
        for pool, now, full in (
            ("health", sheet.health, sheet.full_health),
            ("stamina", sheet.stamina, sheet.full_stamina),
        )
        if now < full
    ]
    marks = [
        sheet.state == "unconscious" and "unconscious",
        f"{', '.join(wounds)} (-{sheet.penalty} to rolls)" if wounds else "unhurt",
        (sheet.attunement_max or sheet.attunement) and f"attunement {_attunement(sheet)}",
        *_burdens(sheet),
    ]
    return ", ".join(mark for mark in marks if mark)


def _out_of(now: int, full: int) -> str:
    """Most sheets count down from 0, which alone would read as dead."""
    return f"{now}/{full}" if full else str(now) if now else "full"


def _attunement(sheet: Sheet) -> str:
    pool = f"{sheet.attunement}/{sheet.attunement_max}"
    if sheet.attunement > sheet.attunement_max:
        return f"{pool} (surplus for {counted(sheet.surplus_posts, 'post')})"
    return pool


def _burdens(sheet: Sheet) -> list[str]:
    marks = [
        sheet.peril and PERILS[sheet.peril.kind],
        sheet.disarmed and "disarmed",
        sheet.bonus and f"counter bonus +{sheet.bonus}",
        sheet.taint and f"taint {sheet.taint}",
    ]
    return [mark for mark in marks if mark]


def part_name(part: str) -> str:
    return part.replace("-", " ")


def facts(ctx: CommandContext, sheet: Sheet) -> list[Fact]:
    house = ctx.rules(House)
    stats = {name: n for name, n in sheet.traits.items() if not house.is_technique(name)}
    marks = [
        sheet.state,
        *([f"-{sheet.penalty} to rolls"] if sheet.penalty else []),
        *(["fighting"] if sheet.fight is not None else []),
        *([] if sheet.living else ["not a living being"]),
        *_burdens(sheet),
    ]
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
    return halves / 2 if halves % 2 else halves // 2


def tally(halves: int, price: int) -> str:
    posts = in_posts(halves)
    return f"{posts} of {counted(price, 'post')}" if price else counted(posts, "post")


def training(sheet: Sheet) -> str:
    return (
        f"{counted(sheet.trained, 'point')} trained, {in_posts(sheet.training_halves)} "
        f"of {posts_for_next_point(sheet.trained)} posts toward the next"
    )


def _tactics(sheet: Sheet) -> str:
    tactics = sheet.tactics
    parts = [
        tactics.attack and f"attack {tactics.attack}",
        tactics.arms != "lethal" and tactics.arms,
        tactics.cost and f"cost {tactics.cost}",
        tactics.defense and f"defense {tactics.defense}",
        tactics.deal != "ask" and f"deals {tactics.deal}",
        sheet.auto and "auto",
    ]
    return ", ".join(part for part in parts if part)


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
    held, most, light = sheet.attunement, sheet.attunement_max, sheet.light
    gauges = [
        _pool("Health", sheet.health, sheet.full_health, "red"),
        _pool("Stamina", sheet.stamina, sheet.full_stamina, "green"),
    ]
    if held or most:
        share, surplus = min(held, most) / max(held, most), held > most
        gauges.append(
            Gauge("Attunement", f"{held}/{most}", share, "blue", "yellow" if surplus else None)
        )
    if total := sheet.points.total:
        gauges.append(
            Gauge("Light, dark", f"{light} : {sheet.dark}", light / total, "yellow", "purple")
        )
    bad = [
        sheet.state != "up" and sheet.state,
        sheet.penalty and f"−{sheet.penalty} to rolls",
        *(f"no {part_name(part)}" for part in sheet.lost),
        *_burdens(replace(sheet, bonus=0)),
    ]
    good = [
        sheet.bonus and f"counter +{sheet.bonus}",
        held > most and f"surplus of {held - most} for {sheet.surplus_posts} more",
    ]
    plain = [
        sheet.fight is not None and "fighting",
        (sheet.trained or sheet.training_halves) and training(sheet),
    ]
    tags = [Tag(text, "bad") for text in bad if text] + [Tag(text, "good") for text in good if text]
    return Card(gauges, tags + [Tag(text) for text in plain if text])


def _pool(label: str, now: int, full: int, colour: Colour) -> Gauge:
    share = (max(now, FALLEN) - FALLEN) / (full - FALLEN)
    return Gauge(label, _out_of(now, full), share, colour)


def with_fractions(data: Data) -> Data:
    """A sheet's counts of posts are the only fractions that are stored."""
    if isinstance(practice := data.get("practice"), dict) and "training_needed" in data:
        for holder, key in [(data, "training"), *((practice, power) for power in practice)]:
            if type(holder.get(key)) is int:
                holder[key] = float(holder[key])
    return data
