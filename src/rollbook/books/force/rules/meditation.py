"""Meditation and the training that comes of it."""

DCS = {"calm": 10, "lull": 13, "hazard": 15, "disaster": 20}


def focus(willpower: int, trained: int) -> int:
    return willpower + trained // 3


def recovery(willpower: int, over: int, practising: bool) -> int:
    points = 2 * willpower + over // 2
    return max(1, points // 2 if practising else points)


def ceiling(maximum: int, trained: int, focus: int) -> int:
    """How full a meditation can make the pool."""
    return 3 * maximum // 2 + trained // 2 if focus > 0 else maximum


def posts_for_next_point(trained: int) -> int:
    return min(3 + trained, 5)


def train(trained: int, half_posts: int) -> tuple[int, int]:
    """The points that these half posts of training come to, and the half posts left over."""
    while half_posts >= 2 * posts_for_next_point(trained):
        half_posts -= 2 * posts_for_next_point(trained)
        trained += 1
    return trained, half_posts


_CHEAP_POINTS = 2  # Every later point has one price.


def half_posts_for(trained: int) -> int:
    """The half posts of training that so many points take in all."""
    cheap = min(trained, _CHEAP_POINTS)
    posts = sum(map(posts_for_next_point, range(cheap)))
    return 2 * (posts + (trained - cheap) * posts_for_next_point(_CHEAP_POINTS))


def bought_with(half_posts: int) -> tuple[int, int]:
    """The same as `train` from no points, but quick for any number of posts."""
    beyond = half_posts - half_posts_for(_CHEAP_POINTS)
    if beyond < 0:
        return train(0, half_posts)
    points, left = divmod(beyond, 2 * posts_for_next_point(_CHEAP_POINTS))
    return _CHEAP_POINTS + points, left
