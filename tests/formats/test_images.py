import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps, TiffImagePlugin

from exchart.core.errors import InputError
from exchart.formats import images
from exchart.formats.images import load_image, load_picture
from exchart.formats.pages import pages_of

FORMATS = ["PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF", "AVIF"]


def bars():
    image = Image.new("RGB", (96, 64), "white")
    ImageDraw.Draw(image).rectangle((8, 32, 31, 63), "black")
    ImageDraw.Draw(image).rectangle((48, 8, 71, 63), (102, 102, 102))
    return image


def encoded(image, form="PNG", **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


def difference(pixels, image):
    assert (pixels.dtype, pixels.shape) == (np.uint8, (image.height, image.width, 3))
    return np.abs(pixels - np.asarray(image, float)).mean()


@pytest.mark.parametrize(
    ("form", "mode"),
    [(form, mode) for form in FORMATS for mode in ("RGB", "L")]
    + [("PNG", "P"), ("PNG", "LA"), ("PNG", "RGBA"), ("BMP", "P"), ("WEBP", "RGBA"), ("JPEG", "CMYK")]
    + [("TIFF", mode) for mode in ("CMYK", "P", "RGBA", "I", "F", "LAB")],
)
def test_every_format_and_mode_reads_alike(form, mode):
    assert difference(load_image(encoded(bars().convert(mode), form)), bars()) < 2


@pytest.mark.parametrize(
    ("form", "kind", "white"), [("PNG", "<u2", 65535), ("TIFF", ">u2", 65535), ("TIFF", "<u2", 4095)]
)
def test_deep_grey_is_scaled_and_not_clipped(form, kind, white):
    levels = (np.asarray(bars().convert("L")) / 255 * white).astype(kind)
    assert difference(load_image(encoded(Image.fromarray(levels), form)), bars()) < 0.5


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_rotated_photo_is_turned_upright(form, orientation):
    upright = bars()
    upright.getexif()[274] = orientation
    content = encoded(bars(), form, exif=upright.getexif())
    upright = ImageOps.exif_transpose(upright)
    picture = load_picture(content)
    assert difference(picture.pixels, upright) < 2
    assert picture.size == upright.size


def test_paths_images_and_arrays_read_alike(tmp_path):
    bars().save(path := tmp_path / "misnamed.jpg", "PNG")
    array = np.asarray(bars())
    for image in (path, str(path), bars(), array, array / 255, array[..., 0], array[..., :1], array.astype(int)):
        assert difference(load_image(image), bars()) == 0


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.integers(0, 999), st.integers(1, 40), st.integers(1, 40), st.sampled_from(["PNG", "BMP", "TIFF"]))
def test_a_lossless_file_gives_its_very_pixels(seed, width, height, form):
    pixels = np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8)
    assert np.array_equal(load_image(encoded(Image.fromarray(pixels), form)), pixels)


@pytest.mark.parametrize(
    ("text", "panel", "grid", "paper"),
    [("black", None, None, 255), ("white", None, None, 24), ("black", "white", None, 255), ("#666", None, "#eee", 255)],
)
def test_a_transparent_chart_gets_the_paper_that_its_text_needs(text, panel, grid, paper):
    image = Image.new("RGBA", (400, 300))
    draw = ImageDraw.Draw(image)
    draw.rectangle((60, 10, 390, 290), panel, width=0)
    for y in range(30, 290, 50):
        draw.text((10, y), str(y), text, font_size=14)
        if grid:
            draw.line((60, y, 390, y), grid)
    draw.rectangle((100, 100, 200, 290), "steelblue")
    assert load_image(encoded(image))[0, 0].tolist() == [paper] * 3


def test_a_transparent_palette_entry_becomes_white():
    image = bars().convert("P")
    content = encoded(image, "GIF", transparency=image.getpixel((50, 50)))
    assert load_image(content)[50, 50].tolist() == [255] * 3


@pytest.mark.parametrize("form", ["PNG", "JPEG"])
def test_a_large_picture_is_shrunk_and_remembers_its_size(form):
    picture = load_picture(encoded(bars().resize((384, 256), Image.Resampling.NEAREST), form), working_pixels=96 * 64)
    assert (picture.size, picture.shrink) == ((384, 256), 4)
    assert difference(picture.pixels, bars()) < 2


@pytest.mark.parametrize("side", [10_001, 50_000])
def test_over_100_megapixels_is_refused_from_the_header_alone(side):
    content = bytearray(encoded(bars()))
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(InputError, match="more than 100 megapixels"):
        load_image(bytes(content))


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("share", [0.05, 0.5, 0.9])
def test_a_cut_off_file_is_refused(form, share):
    content = encoded(Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 96, 3), np.uint8)), form)
    with pytest.raises(InputError, match="cut off"):
        load_image(content[: int(share * len(content))])


@pytest.mark.parametrize(
    ("image", "cause"),
    [(b"", "empty"), (b"a,b\n1,2\n", "not a PNG"), (b"%PDF-1.7", "PDF"), ("nowhere.png", "No such file"),
     (np.zeros((3, 50, 50)), "no picture"), (np.zeros((0, 5)), "no pixels")],
)  # fmt: skip
def test_what_is_no_picture_is_refused_with_its_cause(image, cause):
    with pytest.raises(InputError, match=cause):
        load_image(image)


def test_a_heic_photograph_is_read_upright_or_refused_if_cut_off():
    """The file is the example's picture, stored on its side as a phone would."""
    content = Path(__file__).with_name("bars.heic").read_bytes()
    assert (
        difference(load_image(content), Image.open(Path(__file__).parents[2] / "examples/bars.png").convert("RGB")) < 3
    )
    with pytest.raises(InputError, match="cut off"):
        load_image(content[: len(content) // 2])


@pytest.mark.parametrize("form", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_gives_its_last_frame(form, monkeypatch):
    frames = [ImageOps.mirror(bars()), bars()]
    content = encoded(Image.new("RGB", bars().size, "white"), form, save_all=True, append_images=frames)
    assert difference(load_image(content), bars()) < 2
    assert pages_of(content) == ([], 0)
    monkeypatch.setattr(images, "MAX_ANIMATION_PIXELS", 2 * 96 * 64)
    with pytest.raises(InputError, match="Save its last frame"):
        load_image(content)


def test_a_tiffs_previews_are_not_among_its_pages():
    def tiff(*frames):
        with TiffImagePlugin.AppendingTiffWriter(file := io.BytesIO()) as writer:
            for frame, is_preview in frames:
                frame.save(writer, "TIFF", tiffinfo={254: int(is_preview)})
                writer.newFrame()
        return file.getvalue()

    first, preview, second = (bars(), False), (bars().reduce(4), True), (ImageOps.mirror(bars()), False)
    assert pages_of(tiff(first, preview)) == ([], 0)
    content = tiff(first, preview, second)
    assert (pages_of(content), pages_of(content, "2-")) == (([1, 2], 2), ([2], 2))
    assert difference(load_picture(content, page=2).pixels, second[0]) == 0
    with pytest.raises(InputError, match="no page 3"):
        load_picture(content, page=3)
    with pytest.raises(InputError, match="its last is 2"):
        pages_of(content, 3)
    with pytest.raises(InputError, match="cut off"):
        pages_of(content[: len(content) // 2 + 400])
