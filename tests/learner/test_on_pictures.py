"""The `light` preset from pixels to answers."""

import numpy as np
from PIL import Image, ImageDraw

from learner import Learner
from media import BLOCKS, CREATURES, read_photo


def test_blocks_are_learnt_from_three_pictures_each(seen):
    learner, names = Learner("light"), list(BLOCKS)[:3]
    for photo, (name, seed) in enumerate((n, s) for n in names for s in range(3)):
        learner.teach(photo, seen(name, seed), name)
    assert [learner.predict(seen(name, 9)).concept for name in names] == names


def test_one_picture_is_enough_to_know_a_thing_from_a_stranger(seen):
    learner = Learner("light")
    learner.teach(1, seen("red cube", 0), "cube")
    assert learner.predict(seen("red cube", 1)).concept == "cube"
    assert {learner.predict(seen(name, 0)).concept for name in CREATURES} == {None}


def test_a_new_table_does_not_make_it_sure_of_the_wrong_thing(encoder):
    def on_table(shape, table, shift):
        image = Image.new("RGB", (224, 224), table)
        box = (60 + shift, 60, 160 + shift, 160)
        getattr(ImageDraw.Draw(image), shape)(box, fill="firebrick")
        return encoder.encode([image])[0]

    learner = Learner("light")
    for shift in (1, 15, 30):
        learner.teach(shift, on_table("ellipse", "#222", shift), "ball")
        learner.teach(-shift, on_table("rectangle", "#eee", shift), "box")
    answer = learner.predict(on_table("ellipse", "#eee", 8))
    assert answer.concept == "ball" or not answer.sure


def test_real_photos_of_untaught_things_are_not_named(encoder, shared):
    def photos(name, count):
        files = sorted((shared / "images" / "caltech101-objects" / name).glob("*.jpg"))[:count]
        return encoder.encode(read_photo(file).image for file in files)

    learner, cups = Learner("light"), photos("cup", 10)
    for photo, vector in enumerate(cups[:5]):
        learner.teach(photo, vector, "cup")
    assert np.mean([learner.predict(vector).concept == "cup" for vector in cups[5:]]) >= 0.8
    assert {learner.predict(vector).concept for vector in photos("laptop", 5)} == {None}
