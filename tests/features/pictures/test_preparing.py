"""What becomes of a file that is sent as a picture."""

import random
from io import BytesIO

import pytest
from PIL import Image

from rollbook import Refusal
from rollbook.features.pictures import preparing
from rollbook.features.pictures.decoding import decoded
from rollbook.features.pictures.limits import LARGEST_FILE, LARGEST_KEPT
from tests.support.pictures import claiming, encoded, photograph, plain, prepared


@pytest.fixture
def session(force):
    return force.session()


def test_a_photograph_is_upright_small_and_bare(session):
    content = prepared(session, photograph())
    image = Image.open(BytesIO(content))
    assert image.size == (800, 1600)
    assert image.getpixel((400, 100))[0] > 200
    assert image.getpixel((400, 1500))[2] > 200
    assert b"SECRET" not in content
    assert not image.getexif()


def test_a_portrait_is_square(session):
    assert Image.open(BytesIO(prepared(session, photograph(), True))).size == (256, 256)


@pytest.mark.parametrize(
    ("mode", "colour", "format", "grey"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("RGBA", (0, 0, 0, 0), "WEBP", 255),
        ("I;16", 2**15, "PNG", 128),
        ("1", 0, "PNG", 0),
        ("L", 90, "GIF", 90),
        ("CMYK", (0, 0, 0, 255), "JPEG", 0),
    ],
)
def test_each_kind_keeps_its_shade(session, mode, colour, format, grey):
    content = prepared(session, encoded(Image.new(mode, (9, 9), colour), format))
    assert Image.open(BytesIO(content)).getpixel((4, 4)) == pytest.approx((grey,) * 3, abs=3)


def test_noise_is_squeezed_until_it_fits(session):
    noise = Image.frombytes("L", (1600, 1600), random.Random(0).randbytes(1600**2))
    assert len(prepared(session, encoded(noise, "JPEG", quality=90))) <= LARGEST_KEPT


def test_only_a_jpeg_that_shrinks_as_it_is_decoded_may_have_more_pixels(session):
    panorama = Image.new("L", (8_000, 1_200))
    assert Image.open(BytesIO(prepared(session, encoded(panorama, "JPEG")))).size == (1600, 240)
    assert decoded(encoded(panorama, "JPEG"), 1600).size == (2000, 300)
    with pytest.raises(Refusal, match="too large"):
        prepared(session, encoded(panorama, "JPEG", progressive=True))


def with_many_scans():
    content = plain(format="JPEG", progressive=True)
    last = content.rindex(b"\xff\xda")
    return content[:-2] + content[last:-2] * 100 + content[-2:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no picture"),
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "no picture"),
        (plain(format="TIFF"), "no picture"),
        (plain() + bytes(LARGEST_FILE), "too large"),
        (claiming(3_001, 3_000), "too large"),
        (claiming(6_000, 6_000), "too large"),
        (claiming(60_000, 60_000), "too large"),
        (claiming(1, 1_000_000), "too large"),
        (plain()[:50], "damaged"),
        (plain(format="JPEG")[:-9], "damaged"),
        (plain(format="WEBP")[:30], "damaged"),
        (with_many_scans(), "damaged"),
    ],
    ids=range(12),
)
def test_what_is_refused(session, content, cause):
    with pytest.raises(Refusal, match=cause):
        prepared(session, content)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_garbled_file_is_refused_or_becomes_a_picture(session, format):
    rng = random.Random(0)
    for _ in range(50):
        content = bytearray(plain(format=format))
        content[rng.randrange(len(content))] = rng.randrange(256)
        try:
            kept = prepared(session, bytes(content))
        except Refusal:
            continue
        Image.open(BytesIO(kept), formats=["JPEG"]).load()


def test_without_pillow_only_a_small_jpeg_is_taken_and_it_is_stripped(session, monkeypatch):
    monkeypatch.setattr(preparing, "HAS_PILLOW", False)
    kept = prepared(session, plain(format="JPEG", comment=b"SECRET") + b"SECRET")
    assert b"SECRET" not in kept
    assert Image.open(BytesIO(kept)).getpixel((0, 0))[0] > 200
    for content in (plain(), photograph()):
        with pytest.raises(Refusal, match="not a JPEG of at most 1,600"):
            prepared(session, content)
