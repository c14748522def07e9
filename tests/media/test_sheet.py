import io

import numpy as np
import pytest
from PIL import Image

from media import contact_sheet, to_jpeg


def plain(red, size=(120, 90)):
    return to_jpeg(Image.new("RGB", size, (red, 160, 0)))


def pixels(jpeg):
    return np.asarray(Image.open(io.BytesIO(jpeg)), int)


@pytest.mark.parametrize("count", [1, 2, 3, 7, 30])
def test_every_photo_appears_in_reading_order(count):
    reds = range(0, 8 * count, 8)
    sheet = pixels(contact_sheet([plain(red) for red in reds]))
    assert max(sheet.shape) <= 1280
    places = []
    for red in reds:
        rows, columns = np.nonzero(np.abs(sheet - (red, 160, 0)).max(2) <= 2)
        assert len(rows) > 100**2
        places.append((round(np.median(rows) / 50), np.median(columns)))
    assert places == sorted(places)


def test_the_given_numbers_are_drawn():
    photos = [plain(0), plain(200)]
    assert contact_sheet(photos, [1, 2]) == contact_sheet(photos)
    changed = np.abs(pixels(contact_sheet(photos, [1, 7])) - pixels(contact_sheet(photos))).max(2)
    assert np.nonzero(changed)[1].min() > changed.shape[1] * 0.49


@pytest.mark.parametrize("size", [(640, 1), (1, 640), (640, 9), (1, 1)])
def test_slivers_fit(size):
    assert max(pixels(contact_sheet([plain(0, size)] * 500)).shape) <= 1280


def test_numbers_must_match_the_photos():
    with pytest.raises(ValueError, match="at least one"):
        contact_sheet([])
    with pytest.raises(ValueError, match="longer"):
        contact_sheet([plain(0)], [1, 2])
