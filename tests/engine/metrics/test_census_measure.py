import pytest

from songstage.engine.metrics.census import ActorTraits, Sample, identity_distances, take_census


def sample(seed, plan, amount, world="day"):
    shares = {"worlds": {name: float(name == world) for name in ("day", "night", "never")}}
    return Sample(seed=seed, shares=shares, protagonist=ActorTraits(choices=(plan,), amounts=(amount, 0, 1)))


def test_every_trait_counts_alike_from_0_to_1():
    first, second = (
        ActorTraits(choices=("a", "b"), amounts=(0, 1)),
        ActorTraits(choices=("b", "a"), amounts=(1, 0)),
    )
    near = ActorTraits(choices=("a", "c"), amounts=(0.2, 1))
    assert identity_distances([first, first, second]).tolist() == [0, 1, 1]
    assert identity_distances([first, near]) == pytest.approx([1.2 / 4])


def test_shares_and_distances():
    census = take_census(
        {
            "a": [sample(0, "lotus", 0), sample(1, "lotus", 0), sample(2, "star", 1, "night")],
            "b": [sample(5, "stag", 0), sample(6, "lotus", 0.4), sample(7, "star", 1, "night")],
        }
    )
    assert census.shares == {"worlds": {"day": 0.6667, "night": 0.3333, "never": 0}}
    # Neither a's own two seeds nor the twins at the third seed are the nearest pair.
    assert (census.nearest, census.nearest_pair) == (0.1, ("a at seed 0", "b at seed 6"))
    assert census.between_songs == pytest.approx((1 + 0.4 + 0) / 3 / 4, abs=1e-4)
    assert census.between_seeds == pytest.approx((0 + 2 + 2 + 1.4 + 2 + 1.6) / 6 / 4, abs=1e-4)


def test_too_few_songs_give_a_reason():
    assert take_census({}).reason
    alone = take_census({"a": [sample(0, "lotus", 0), sample(1, "star", 0)]})
    assert (alone.between_seeds, alone.between_songs, alone.reason) == (0.25, None, "needs two songs")
