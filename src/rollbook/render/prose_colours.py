"""The few colours of prose. Any other becomes the nearest, so that all are readable on any page."""

import re
from colorsys import rgb_to_hsv

# Mid tones, since forums are as often dark as light. The table's own are in results.css.
ON_A_FORUM = {
    "red": "#dc3d43",
    "orange": "#cc5f12",
    "yellow": "#a17c0a",
    "green": "#2e8b57",
    "teal": "#148a94",
    "blue": "#3b7ddd",
    "purple": "#9462d6",
    "pink": "#d1479b",
    "grey": "#7d7d7d",
}
PLAIN = "plain"  # black and white, each of which is unreadable on some page

_OTHER_NAMES = {
    "red": "crimson maroon firebrick tomato salmon",
    "orange": "brown chocolate coral sienna tan peru",
    "yellow": "gold goldenrod khaki olive wheat",
    "green": "lime chartreuse olivedrab",
    "teal": "aqua cyan turquoise aquamarine",
    "blue": "navy",
    "purple": "indigo violet orchid plum lavender",
    "pink": "fuchsia magenta",
    "grey": "gray silver",
    PLAIN: "black white",
}
# Each colour takes the hues below its number of degrees.
_HUES = {15: "red", 42: "orange", 70: "yellow", 165: "green", 195: "teal", 255: "blue"}
_HUES |= {305: "purple", 340: "pink", 361: "red"}
_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
_RGB = re.compile(r"rgb\( *([0-9]{1,3}), *([0-9]{1,3}), *([0-9]{1,3}) *\)")


def nearest_colour(typed: str) -> str | None:
    """For a name such as DarkRed, or for #8b0000 or rgb(139, 0, 0). None if it is no colour."""
    typed = typed.casefold()
    if found := _HEX.fullmatch(typed):
        digits = found[1]
        if len(digits) == 3:
            digits = "".join(digit * 2 for digit in digits)
        return _by_hue(*bytes.fromhex(digits))
    if found := _RGB.fullmatch(typed):
        return _by_hue(*map(int, found.groups()))
    for colour, others in _OTHER_NAMES.items():
        if typed.isalpha() and typed.endswith((colour, *others.split())):
            return colour
    return None


def _by_hue(red: int, green: int, blue: int) -> str:
    hue, saturation, brightness = rgb_to_hsv(red / 255, green / 255, blue / 255)
    if brightness < 0.2:
        return PLAIN
    if saturation < 0.15:
        return "grey" if brightness < 0.85 else PLAIN
    return next(colour for below, colour in _HUES.items() if hue * 360 < below)
