"""A post or a draft holds a picture as a tag in its prose.

So the picture is saved, merged, whispered, edited and erased with the words around it.
"""

from rollbook.render.prose_tags import PICTURE
from rollbook.store.model import Post


def tag_for(id: str, description: str) -> str:
    return f"[picture={id}]{description}[/picture]"


def pictures_in(prose: str) -> dict[str, str]:
    """Their descriptions, by their ids."""
    return {found["id"]: found["description"] for found in PICTURE.finditer(prose)}


def ids_in(post: Post) -> set[str]:
    texts = [post.prose, *(part.text for part in post.parts)]
    return {id for text in texts for id in pictures_in(text)}


def without_picture(prose: str, id: str) -> str:
    return PICTURE.sub(lambda found: "" if found["id"] == id else found[0], prose).strip()
