"""Where each field of a form goes: on show, behind a line that words it, or under More options."""

from typing import NamedTuple

from rollbook.core.command import Menu
from rollbook.web.forms.fields import Field

# These come first. Hidden is beside the name, since it could be missed at the foot of a form.
_LEADING = ("name", "title", "hidden")


class Section(NamedTuple):
    fields: list[Field]
    is_fold: bool = False
    is_open: bool = True

    @property
    def summary(self) -> str:
        """The values of a fold, in one line. The page puts the first field's label before it."""
        first, *others = self.fields
        rest = [f"{each.label.rstrip('?')}: {each.summary}" for each in others]
        return " · ".join([first.summary, *rest])


class Layout(NamedTuple):
    leading: list[Field]
    sections: list[Section]
    more: Section


def lay_out(fields: list[Field], menu: Menu, at_fault: Field | None) -> Layout:
    """A fold takes the place of its first field, and is always on show."""
    left = {each.key: each for each in fields}
    leading = [left.pop(key) for key in _LEADING if key in left and left[key].up_front]
    folds = {keys[0]: keys for keys in menu.folds}
    sections = []
    for each in fields:
        is_on_show = each.up_front or each.key in folds
        if each.key not in left or not is_on_show:
            continue
        keys = folds.get(each.key, (each.key,))
        together = [left.pop(key) for key in keys if key in left]
        if each.key in folds:
            is_open = _is_unanswered(each) or _needs_a_look(together, at_fault)
            sections.append(Section(together, is_fold=True, is_open=is_open))
        else:
            sections.append(Section(together))
    more = list(left.values())
    return Layout(leading, sections, Section(more, True, _needs_a_look(more, at_fault)))


def _is_unanswered(field: Field) -> bool:
    """Whether it is empty, and is a sum to roll or what the form was opened to fill in."""
    is_to_be_rolled = field.widget == "sum" and field.was is None
    return not field.text and (is_to_be_rolled or field.is_given)


def _needs_a_look(fields: list[Field], at_fault: Field | None) -> bool:
    return any(each.is_changed or each is at_fault for each in fields)
