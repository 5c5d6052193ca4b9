import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from songstage.pipeline.assets.songs import find_songs
from songstage.pipeline.base.slugs import slugify


@pytest.mark.parametrize(
    ("stem", "slug"),
    [
        ("01 Intro", "01-intro"),
        (' Don\'t "Stop" (v1.2)_final ', "don-t-stop-v1-2-final"),
        ("CAFE\N{COMBINING ACUTE ACCENT}", "café"),
        ("夜に駆ける", "夜に駆ける"),
        ("हिन्दी गीत", "हिन्दी-गीत"),
        ("love \N{HEAVY BLACK HEART}\N{VARIATION SELECTOR-16} song", "love-song"),
    ],
)
def test_slugs(stem, slug):
    assert slugify(stem) == slug


def test_titles_without_letters_get_slugs_of_their_own():
    assert slugify("!!!") != slugify("???")


@given(st.text())
def test_a_slug_is_a_safe_name_and_its_own_slug(stem):
    slug = slugify(stem)
    assert all(character == "-" or unicodedata.category(character)[0] in "LMN" for character in slug)
    assert slug.strip("-") == slug != ""
    assert slugify(slug) == slug


def test_finding_songs(tmp_path):
    songs = ["B.MP3", "b.wav", "...And Then.flac", "My Album/01 Intro.ogg", "folder.wav/x.opus"]
    strays = [".DS_Store", "._b.wav", "cover.jpg", "notes.txt", "__MACOSX/b.wav", ".trash/old.wav"]
    for name in songs + strays:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = {slug: len(paths) for slug, paths in find_songs([tmp_path]).items()}
    assert found == {"and-then": 1, "b": 2, "folder-wav/x": 1, "my-album/01-intro": 1}
