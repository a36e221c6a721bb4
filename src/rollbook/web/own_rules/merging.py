"""Putting what one GM typed together with what was saved while their page was open."""

from rollbook.web.own_rules.typed import WAS, Typed


def merged(opened: Typed, mine: Typed, saved: Typed) -> Typed:
    """Whatever I left as it was opened follows what is saved. Whatever I changed stays mine."""
    result = Typed()
    for key in mine.texts | saved.texts:
        is_untouched = mine.text(key) == opened.text(key)
        if text := saved.text(key) if is_untouched else mine.text(key):
            result.texts[key] = text
    for key in mine.lists | saved.lists:
        result.lists[key] = _rows(opened.rows(key), mine.rows(key), saved.rows(key))
    return result


def _rows(opened: list[Typed], mine: list[Typed], saved: list[Typed]) -> list[Typed]:
    successors = _successors(opened, saved)
    unclaimed = dict(enumerate(opened))
    added = {n: row for n, row in enumerate(saved) if n not in successors.values()}
    placed: list[tuple[int | None, Typed]] = []  # each row, with its place among the saved
    kept_order = []
    for row in mine:
        origin = _claim(unclaimed, row)
        if origin is None:
            placed.append(_new_row(row, added))
        elif origin in successors:
            place = successors[origin]
            placed.append((place, merged(opened[origin], row, saved[place])))
            kept_order.append(origin)
        elif not is_same(row, opened[origin]):
            placed.append((None, _without_origin(row)))  # It was removed, but I had changed it.
    if kept_order == sorted(kept_order):
        placed = _in_saved_order(placed)
    rows = [row for _, row in placed]
    for place, row in added.items():
        rows.insert(place, row)
    return rows


def _successors(opened: list[Typed], saved: list[Typed]) -> dict[int, int]:
    """Where each opened row is among the saved: under its name, or renamed in its place."""
    unclaimed = dict(enumerate(saved))
    successors = {}
    for origin, row in enumerate(opened):
        place = _claim(unclaimed, row)
        if place is not None:
            successors[origin] = place
    for origin in range(len(opened)):
        if origin not in successors and origin in unclaimed:
            successors[origin] = origin
    return successors


def _claim(unclaimed: dict[int, Typed], row: Typed) -> int | None:
    for place, other in unclaimed.items():
        if other.text(WAS) == row.text(WAS):
            del unclaimed[place]
            return place
    return None


def _new_row(row: Typed, added: dict[int, Typed]) -> tuple[int | None, Typed]:
    """After Back, a row that I added is among the saved ones already."""
    for place, other in added.items():
        if all(row.text(key) == other.text(key) for key in ("name", "second", "kind")):
            del added[place]
            return place, row | Typed.of(was=other.text(WAS))
    return None, row


def _without_origin(row: Typed) -> Typed:
    return Typed({key: text for key, text in row.texts.items() if key != WAS}, row.lists)


def _in_saved_order(placed: list[tuple[int | None, Typed]]) -> list[tuple[int | None, Typed]]:
    """Rows that are not saved stay where I put them."""
    saved = sorted((pair for pair in placed if pair[0] is not None), key=lambda pair: pair[0] or 0)
    return [pair if pair[0] is None else saved.pop(0) for pair in placed]


def is_same(one: Typed, other: Typed) -> bool:
    if one.texts != other.texts:
        return False
    for key in one.lists | other.lists:
        rows = _filled(one.rows(key))
        others = _filled(other.rows(key))
        if len(rows) != len(others) or not all(map(is_same, rows, others)):
            return False
    return True


def _filled(rows: list[Typed]) -> list[Typed]:
    return [row for row in rows if row.text(WAS) or row.text("name")]
