import numpy as np
from PIL import Image

from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.previews.seeds import at_seed, take_frames


def test_a_take_is_the_film_that_its_line_picks(songstage, song):
    result = songstage("takes", song, "-o", "takes.png", "--count", 2, "--seed", 4, "--size", "90x160")
    assert [line.split()[-1] for line in result.out.splitlines()] == [
        f"songs.a-song.seed={n}" for n in (4, 5)
    ]
    assert np.asarray(Image.open("takes.png")).std() > 20

    def film(*sets):
        return Request.of([str(song)], Overrides(sets=sets)).film()

    own, take, picked = (
        [picture.tobytes() for picture in take_frames(each, pixels=64 * 36, count=2).values()]
        for each in (film("seed=4"), at_seed(film("seed=4"), 5), film(result.out.split()[-1]))
    )
    assert len(take) == 2
    assert take == picked != own
