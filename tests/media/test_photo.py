import io
import os
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageCms, ImageFile, ImageOps

import media
from media import BrokenPhoto, PhotoError, PhotoMissing, PhotoTooLarge, UnsupportedPhoto, read_photo

PICTURE = media.draw("mibble", 0).crop((40, 0, 340, 384))
FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "BMP", "TIFF"]


def saved(image=PICTURE, kind="JPEG", **options):
    buffer = io.BytesIO()
    image.copy().save(buffer, kind, **options)
    return buffer.getvalue()


def exif(**tags):
    block = Image.Exif()
    block.update({ExifTags.Base[name]: value for name, value in tags.items()})
    return block.tobytes()


def difference(one, other):
    return np.abs(np.asarray(one, float) - np.asarray(other.resize(one.size), float)).mean()


def with_segment(jpeg, marker, body):
    return jpeg[:2] + bytes([0xFF, marker]) + struct.pack(">H", len(body) + 2) + body + jpeg[2:]


def jpeg_claiming(width, height):
    data = saved()
    size = data.index(b"\xff\xc0") + 5
    return data[:size] + struct.pack(">HH", height, width) + data[size + 4 :]


def png_claiming(width, height):
    data = saved(kind="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


SMALL_FILES = [saved(PICTURE.resize((48, 64)), kind) for kind in FORMATS]


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_gives_the_picture(kind):
    photo = read_photo(saved(kind=kind))
    assert (photo.image.mode, photo.image.size) == ("RGB", PICTURE.size)
    assert difference(photo.image, PICTURE) < 3
    assert difference(Image.open(io.BytesIO(photo.jpeg)), PICTURE) < 3


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("L", "JPEG"), ("CMYK", "JPEG"), ("P", "PNG"), ("1", "PNG"), ("LA", "PNG"), ("CMYK", "TIFF")],
)
def test_each_pixel_format_becomes_rgb(mode, kind):
    image = PICTURE.convert(mode)
    assert difference(read_photo(saved(image, kind)).image, image.convert("RGB")) < 3


@pytest.mark.parametrize(
    ("kind", "dtype", "white"), [("PNG", "<u2", 65535), ("TIFF", ">u2", 65535), ("TIFF", "f4", 1)]
)
def test_deep_grey_is_scaled_not_clipped(kind, dtype, white):
    grey = ImageOps.autocontrast(PICTURE.convert("L"))
    deep = Image.fromarray((np.asarray(grey) / 255 * white).astype(dtype))
    assert difference(read_photo(saved(deep, kind)).image, grey.convert("RGB")) < 1


@pytest.mark.parametrize(
    "data",
    [
        saved(Image.new("RGBA", (9, 9), (0, 0, 0, 0)), "PNG"),
        saved(Image.new("LA", (9, 9), (0, 0)), "PNG"),
        saved(Image.new("P", (9, 9), 0), "GIF", transparency=0),
    ],
    ids=["alpha", "grey", "palette"],
)
def test_what_was_transparent_is_white(data):
    assert read_photo(data).image.getpixel((4, 4)) == (255, 255, 255)


def test_a_colour_profile_is_applied():
    # An sRGB profile with red and blue exchanged, and renamed.
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    profile = profile.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    photo = read_photo(saved(Image.new("RGB", (9, 9), "red"), "PNG", icc_profile=profile))
    assert photo.image.getpixel((4, 4)) == pytest.approx((0, 0, 255), abs=2)


@pytest.mark.parametrize("damage", [{"icc_profile": b"nonsense"}, {"exif": b"Exif\0\0nonsense"}])
def test_damaged_metadata_is_ignored(damage):
    assert read_photo(saved(**damage)).digest == read_photo(saved()).digest


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_rotation_comes_out_upright(kind, orientation):
    small = PICTURE.resize((75, 96))
    tag = exif(Orientation=orientation)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(saved(small, "PNG", exif=tag))))
    image = read_photo(saved(small, kind, exif=tag)).image
    assert image.size == expected.size
    assert difference(image, expected) < 5


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize(
    ("size", "fitted"),
    [((1280, 960), (640, 480)), ((900, 1800), (320, 640)), ((5000, 1), (640, 1)), ((1, 1), (1, 1))],
)
def test_photos_are_shrunk_but_never_enlarged(kind, size, fitted):
    assert read_photo(saved(PICTURE.resize(size), kind)).image.size == fitted


def test_a_phone_jpeg_with_a_second_picture_gives_the_first():
    data = saved(kind="MPO", save_all=True, append_images=[Image.new("RGB", PICTURE.size)])
    assert difference(read_photo(data).image, PICTURE) < 3


def test_metadata_is_not_stored_and_does_not_change_the_digest():
    tagged = saved(exif=exif(Artist="private"), comment="private", xmp=b"private") + b"private"
    photo = read_photo(tagged)
    assert b"private" not in photo.jpeg
    assert [name for name, _ in Image.open(io.BytesIO(photo.jpeg)).applist] == ["APP0"]
    assert photo.image.info == {}
    assert photo.digest == read_photo(saved()).digest
    assert photo.digest != read_photo(saved(media.draw("mibble", 1))).digest


@given(st.integers(1, 900), st.integers(1, 900), st.integers(0, 99))
def test_a_stored_photo_that_comes_back_is_the_same_photo(width, height, seed):
    noise = np.random.default_rng(seed).integers(0, 256, (40, 40, 3), np.uint8)
    photo = read_photo(saved(Image.fromarray(noise).resize((width, height)), "BMP"))
    tagged = with_segment(photo.jpeg, 0xE1, exif(Artist="private")) + b"private"
    for copy in (photo.jpeg, tagged):
        again = read_photo(copy)
        assert (again.digest, again.jpeg) == (photo.digest, photo.jpeg)


def test_a_stored_photo_that_was_turned_is_turned():
    turned = with_segment(read_photo(saved()).jpeg, 0xE1, exif(Orientation=6))
    assert Image.open(io.BytesIO(read_photo(turned).jpeg)).size == PICTURE.size[::-1]


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("kept", [0.02, 0.6])
def test_a_truncated_file_is_refused(kind, kept):
    data = saved(kind=kind)
    with pytest.raises(BrokenPhoto, match="cut short"):
        read_photo(data[: int(len(data) * kept)])


@pytest.mark.parametrize(
    "data",
    [b"hello", b"%PDF-1.7", b"<svg/>", *(saved(kind=kind) for kind in ("EPS", "PPM", "ICO"))],
    ids=["text", "pdf", "svg", "eps", "ppm", "ico"],
)
def test_other_formats_are_refused(data):
    with pytest.raises(UnsupportedPhoto, match="Send a JPEG"):
        read_photo(data)


def test_paths_that_hold_no_photo_say_why(tmp_path):
    (tmp_path / "empty.jpg").touch()
    os.mkfifo(tmp_path / "pipe.jpg")
    with (tmp_path / "huge.jpg").open("wb") as huge:
        huge.truncate(media.MAX_BYTES + 1)
    for name, error, reason in [
        ("absent.jpg", PhotoMissing, "does not exist"),
        ("nul\0.jpg", PhotoMissing, "does not exist"),
        (".", PhotoMissing, "folder"),
        ("pipe.jpg", PhotoMissing, "not an ordinary file"),
        ("empty.jpg", BrokenPhoto, "empty"),
        ("huge.jpg", PhotoTooLarge, "100 MB"),
    ]:
        with pytest.raises(error, match=reason):
            read_photo(tmp_path / name)


@pytest.mark.parametrize(
    "data", [jpeg_claiming(20_000, 12_501), png_claiming(8000, 8001)], ids=["jpeg", "png"]
)
def test_too_many_pixels_are_refused_before_decoding(data, monkeypatch):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))
    with pytest.raises(PhotoTooLarge, match="megapixels"):
        read_photo(data)


def test_a_200_megapixel_jpeg_is_read():
    assert read_photo(jpeg_claiming(16_320, 12_240)).image.size == (640, 480)


def test_large_images_are_decoded_one_at_a_time(monkeypatch):
    data = saved(PICTURE.resize((2400, 2000)), "PNG", compress_level=1)
    load, running, together = ImageFile.ImageFile.load, set(), []

    def watched(image):
        running.add(id(image))
        together.append(len(running))
        try:
            return load(image)
        finally:
            running.discard(id(image))

    monkeypatch.setattr(ImageFile.ImageFile, "load", watched)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(read_photo, [data] * 3))
    assert max(together) == 1


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.integers(0, len(FORMATS) - 1), st.dictionaries(st.integers(0, 700), st.integers(0, 255)))
def test_a_damaged_file_is_read_or_refused(which, changes):
    data = bytearray(SMALL_FILES[which])
    for place, value in changes.items():
        data[place % len(data)] = value
    try:
        photo = read_photo(bytes(data))
    except PhotoError as error:
        assert str(error).endswith(".")
    else:
        assert photo.image.mode == "RGB"
        assert max(photo.image.size) <= media.MAX_SIDE


def test_files_from_real_devices_and_programs(shared):
    def image(name):
        return read_photo(shared / "photo-formats" / name).image

    banana = image("banana-baseline.jpg")
    for name in ("-cmyk.jpg", "-progressive.jpg", ".webp", "-16bit-rgb.png", "-animated.gif"):
        assert difference(image(f"banana{name}"), banana) < 8, name
    assert difference(image("banana-16bit-grey.png").convert("L"), banana.convert("L")) < 8
    assert image("banana-alpha.png").getpixel((0, 0)) == (255, 255, 255)
    for turn in (3, 6, 8):
        assert difference(image(f"orientation-{turn}.jpg"), image("orientation-1.jpg")) < 8
    assert image("iphone.heic").size == (480, 640)
    assert image("fox.avif").size == (640, 425)
    assert b"Exif" not in read_photo(shared / "photo-formats" / "gps-exif.jpg").jpeg
