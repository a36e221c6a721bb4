"""Pictures to send, and putting one in a post or on a sheet without a page."""

import struct
import zlib
from io import BytesIO

from PIL import Image

from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import Writing
from rollbook.features.pictures import adding
from rollbook.features.pictures.preparing import preparing_job
from rollbook.features.pictures.tags import pictures_in
from rollbook.features.pictures.view import PictureView


def encoded(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def plain(colour="red", size=(40, 30), format="PNG", **options):
    return encoded(Image.new("RGB", size, colour), format, **options)


def photograph():
    """Taken sideways, with its place noted. Upright, it is tall, and red above blue."""
    image = Image.new("RGB", (2000, 1000), "blue")
    image.paste("red", (0, 0, 1000, 1000))
    exif = Image.Exif()
    exif[0x0112] = 6
    exif[0x010E] = "SECRET place"
    notes = {"exif": exif, "comment": b"SECRET", "xmp": b"SECRET", "icc_profile": b"SECRET"}
    return encoded(image, "JPEG", **notes) + b"SECRET"


def claiming(width, height):
    """A small PNG whose header claims this size."""
    content = plain()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def prepared(session, content, is_portrait=False):
    job = preparing_job(session, content, is_portrait=is_portrait)
    return job.run(session.database, session.runtime)


def drafted(session, colour="red", scene=1):
    """Add a picture to the seat's draft, and return its id."""
    content = prepared(session, plain(colour))
    composer = Composer(session)
    with session.database.transaction(write=True):
        voice = composer.voice(scene)
        adding.add_to_draft(session, composer.draft(scene, voice), content, "A map")
        return list(pictures_in(composer.draft(scene, voice).prose))[-1]


def posted(session, colour="red", shape="{}", scene=1):
    """Post a picture, with its tag in this prose. It gives the post's number and the id."""
    id = drafted(session, colour, scene)
    composer = Composer(session)
    with session.database.transaction(write=True):
        draft = composer.draft(scene, composer.voice(scene))
        writing = Writing(scene, draft.voice, draft.id, shape.format(draft.prose), "", draft.prose)
        return composer.post(writing, [], {}, session.last_entry()).number, id


def portrayed(session, name, colour="red"):
    content = prepared(session, plain(colour), is_portrait=True)
    adding.set_portrait(session, name, content, "A face")
    return PictureView(session).portrait(name).picture
