from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from staging import climax_take, identity_of, takes_of

from songstage.engine.actors.characters.figure import Clip
from songstage.engine.look.palette import Palette
from songstage.engine.metrics.flash import measure_flash
from songstage.engine.metrics.reduce import sample_frame
from songstage.engine.render.renderer import QUALITIES, Renderer
from songstage.engine.rng import Rng
from songstage.engine.scenes.catalog import stage
from songstage.engine.scenes.groups.bodies import bodies_of
from songstage.engine.scenes.groups.citizens import Pastime, citizen_positions, citizens_of, is_lively
from songstage.engine.scenes.groups.crowd import (
    BODIES_WITHIN,
    MOST_BODIES,
    ROAMING,
    SEEN_WITHIN,
    Crowd,
    snapped_to_atlas,
)
from songstage.engine.scenes.library import city
from songstage.engine.scenes.sets import layout
from songstage.engine.scenes.sets.streets import BLOCK, FOOTPATH, FRONTAGE, KERB, MAIN_EVERY, is_main

SEEDS = range(12)
CLEAR_ROAD = 4.0  # metres from the middle of a street, within which no one stands


@pytest.fixture(scope="module")
def renderer(device):
    return Renderer(device, (640, 360), "draft")


def changed(take, **shot):
    return replace(take, shot=take.shot.model_copy(update=shot))


def district(first, blocks=3 * MAIN_EVERY):
    return first + np.column_stack(layout.cells(np.arange(blocks), np.arange(blocks)))


def from_streets(places):
    """Signed metres from the nearest street of each direction."""
    return (places + BLOCK / 2) % BLOCK - BLOCK / 2


@pytest.mark.parametrize("bpm", [66, 120, 190])
def test_the_camera_turns_true_corners_and_keeps_clear_of_the_blocks(bpm):
    for seed, take in enumerate(list(takes_of(identity_of(bpm % 2), bpm, scene="city"))[::4]):
        flight = city.flight_of(changed(take, seed=seed))
        first, turning = np.ceil(flight.planned(0)), flight.course.turning
        assert abs(flight.heading(first + turning) - flight.heading(first)) == pytest.approx(np.pi / 2)
        lighting = take.shot.lighting
        quickest, slowest = (17.9, 18.1) if lighting.medium else (5.9 if lighting.printed else 3.7, 6.1)
        assert quickest <= turning * flight.leg_seconds <= slowest
        straight = flight.course.position(first + np.array([0, turning, 1]))
        assert np.abs(from_streets(straight[:, :2])).min(axis=1) == pytest.approx(0, abs=1e-6)
        times = take.shot.start + np.arange(0, 2 * flight.leg_seconds, 0.3)
        for places, room in (
            (flight.course.position(first + np.linspace(0, 2, 200)), 6),
            (np.array([flight.camera(t).subject.centre for t in times]), 2.5 * flight.leader_radius),
        ):
            outside = np.maximum(FRONTAGE - np.abs(from_streets(places[:, :2])), 0)
            assert np.linalg.norm(outside, axis=1).min() > room


@pytest.mark.parametrize("seed", SEEDS)
def test_citizens_are_the_same_by_any_route_and_at_any_hour(seed):
    rng, cells = Rng(seed), district(10 ** (seed % 7), 3)
    together = citizens_of(rng, cells, 1.0)
    alone = [citizens_of(rng, cell[None], 1.0) for cell in cells[::-1]][::-1]
    night = citizens_of(rng, cells, 0.0)
    also_out = together[(together.name[:, None] == night.name).all(axis=2).any(axis=1)]
    for name, values in vars(together).items():
        assert np.array_equal(values, np.concatenate([getattr(each, name) for each in alone]))
        assert np.array_equal(getattr(also_out, name), getattr(night, name))
    assert not np.array_equal(citizens_of(Rng(seed + 1), cells, 1.0).height[:9], together.height[:9])


@pytest.mark.parametrize("seed", SEEDS)
def test_density_is_steady_however_far_or_late_and_higher_on_main_streets(seed):
    counts = []
    for first, walked in ((0, 0.0), (3 * 10 ** (seed % 6), 77.0), (-300, 1e5)):
        citizens = citizens_of(Rng(seed), district(first - 1, 11), 1.0)
        places, _ = citizen_positions(citizens, np.full(len(citizens), walked))
        places = places[(np.abs(places / BLOCK - first - 4.5) < 4.5).all(axis=1)]
        counts.append(len(places))
        across = np.abs(from_streets(places)).argmin(axis=1)
        on_main = is_main(np.round(places[np.arange(len(places)), across] / BLOCK)).mean()
        assert on_main > 1.5 * (1 - on_main) / (MAIN_EVERY - 1)
    assert max(counts) < 1.08 * min(counts)


@pytest.mark.parametrize("seed", SEEDS)
def test_night_leaves_a_tenth_and_half_in_lively_blocks(seed):
    rng, cells = Rng(seed), district(0, 14)
    for lively, share in ((False, 0.1), (True, 0.5)):
        own = cells[is_lively(rng, cells) == lively]
        assert len(citizens_of(rng, own, 0.0)) / len(citizens_of(rng, own, 1.0)) == pytest.approx(
            share, rel=0.13
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_walkers_keep_to_the_right_of_footpaths_and_cross_only_at_crossings(seed):
    citizens = citizens_of(Rng(seed), district(seed, 3), 1.0)
    assert set(citizens.pastime) == set(Pastime)
    walks = citizens.pastime == Pastime.WALK
    for walked in np.linspace(0, 300, 23):
        (places, heading), (onward, _) = (citizen_positions(citizens, walked + step) for step in (0, 1e-3))
        forward = np.column_stack([np.cos(heading), np.sin(heading)])
        assert (onward - places) / 1e-3 == pytest.approx(forward * walks[:, None], abs=1e-3)
        assert (
            np.linalg.norm(
                np.maximum(np.abs(places / BLOCK - citizens.name[:, :2] - 0.5) - 0.5, 0), axis=1
            ).max()
            < ROAMING / BLOCK
        )
        offset = from_streets(places)
        nearer, farther = np.sort(np.abs(offset), axis=1).T
        assert nearer.max() < FRONTAGE - 1
        assert nearer[~walks].min() > CLEAR_ROAD
        assert np.all((nearer > KERB) | (farther < FRONTAGE) | ~walks)
        right = forward[:, ::-1] * (1, -1)
        from_middle = ((offset - np.sign(offset) * FOOTPATH) * right).sum(axis=1)
        assert from_middle[walks & (np.abs(forward).min(axis=1) < 1e-9)].min() > 0.4


@pytest.mark.parametrize("seed", range(3))
def test_a_walking_citizen_plants_a_foot_from_beat_to_beat(seed):
    take = climax_take(identity_of(seed), scene="street")
    crowd, eye = Crowd(take, 2), np.array([32.0, 0, 2])
    moments = [crowd.about(120 + share / 2, eye) for share in (0, 0.3, 0.6, 0.99)]
    lasting = set.intersection(*(set(each.height[each.clip == Clip.WALK]) for each in moments))
    moments = [each[np.isin(each.height, list(lasting))] for each in moments]
    straight = moments[0].heading == moments[-1].heading
    for index, figure in enumerate(crowd.figures):
        own = straight & (moments[0].figure == index)
        feet = np.array(
            [
                next(
                    it for it in bodies_of(crowd.figures, each[own]) if it.piece is figure.body.pieces["foot"]
                ).matrices
                for each in moments
            ]
        )[..., :3, 3].reshape(len(moments), own.sum(), -1, 3)
        planted = np.linalg.norm(feet - feet[0], axis=-1).max(axis=0) < 2e-3
        assert own.sum() > 20
        assert planted.mean(axis=1) == pytest.approx(0.5)


def test_keepers_turn_to_greet_the_camera():
    take = climax_take(identity_of(0), scene="street")
    crowd, citizens = Crowd(take, 2), citizens_of(Rng(take.shot.place), district(0, 1), 1.0)
    keeper = citizens[(citizens.pastime == Pastime.KEEP_SHOP) & (citizens.home[:, 1] < FRONTAGE)][:1]

    def seen_from(along):
        posed = crowd.about(120, np.array([keeper.home[0, 0] + along, 2, 2]))
        return posed[posed.height == keeper.height]

    far, near = seen_from(-40), seen_from(-8)
    assert (far.heading, far.phase) == (keeper.facing, 0)
    assert np.exp(1j * near.heading) == pytest.approx(np.exp(1j * np.arctan2(2 - keeper.home[:, 1], -8)))
    assert 0.2 < near.phase < 0.8


@pytest.mark.parametrize("scene", ["city", "street"])
def test_three_tiers_hold_everyone_once_within_the_budget(device, renderer, scene):
    standard, fullest = Renderer(device, (426, 240), "standard"), 0
    for seed in range(3):
        climax = climax_take(identity_of(seed, world="nocturne"), scene=scene)
        for take in (changed(climax, size=size, seed=seed + len(size)) for size in ("wide", "close")):
            t = take.shot.start + 0.3 + seed
            frame = stage(take)(t)
            eye, cards = frame.camera.position, frame.impostors
            torsos = [figure.body.pieces["torso"] for figure in cards.figures]
            bodies = np.concatenate(
                [np.empty((0, 3)), *(it.matrices[:, :3, 3] for it in frame.batches if it.piece in torsos)]
            )
            assert len(bodies) <= MOST_BODIES
            assert np.all(np.linalg.norm(bodies - eye, axis=1) < BODIES_WITHIN + 1)
            busker = scene == "street" and take.shot.size == "close" and "protagonist" not in take.performers
            everyone = len(Crowd(take, eye[2]).about(t, eye))
            assert len(bodies) - busker + len(cards.posed) == everyone
            distance = np.linalg.norm(cards.posed.feet - eye, axis=1)
            assert distance.max() < SEEN_WITHIN
            assert np.all(cards.solidity[distance > SEEN_WITHIN - 1] < 0.02)
            fullest = max(fullest, everyone)
            for each, triangles in ((standard, 200_000), (renderer, 120_000)):
                each.draw(take, t, 1 / 30)
                assert each.cost.draw_calls <= 300
                assert each.cost.triangles <= triangles
    standard.release()
    assert fullest > 200


@pytest.mark.parametrize(
    ("world", "tension"), [("gallery", 1.0), ("haze", 1.0), ("nocturne", 0.0), ("poster", 1.0)]
)
@pytest.mark.parametrize("quality", ["draft", "standard"])
def test_an_impostor_looks_like_the_body_whose_place_it_takes(device, world, tension, quality):
    renderer = Renderer(device, (640, 360), quality)
    palette = Palette(
        shade=301.8165, light=9.8984, accent=27.1476, saturation=1.0155, far_shade=266.4148, far_light=305.432
    )
    identity = identity_of(1, world=world, palette=palette, skyline="mesas")
    take = changed(climax_take(identity, scene="street"), size="wide", tension=tension)
    t = take.shot.start + 1
    frame = stage(take)(t)
    eye, count = frame.camera.position, 14  # enough that the bloom of one bright pixel cannot tint the mean
    bearing = np.linspace(-0.33, 0.33, count)
    feet = eye * (1, 1, 0) + BODIES_WITHIN * np.column_stack([np.cos(bearing), np.sin(bearing), 0 * bearing])
    posed = snapped_to_atlas(
        replace(frame.impostors.posed[:count], feet=feet, clip=np.arange(count) % len(Clip)), eye, 1
    )
    cards = replace(frame.impostors, posed=posed, solidity=np.ones(count))
    town = [batch for batch in frame.batches if batch.is_building]

    def drawn(batches, impostors):
        renderer.draw_frames(
            take, lambda _: replace(frame, batches=town + batches, impostors=impostors), t, 1 / 30
        )
        return renderer.rgb().astype(float), renderer.cost.draw_calls

    (empty, calls), (as_cards, more_calls) = drawn([], None), drawn([], cards)
    as_bodies, _ = drawn(bodies_of(cards.figures, posed), None)
    assert more_calls - calls == 1 + (world != "poster") + QUALITIES[quality].samples  # one for each pass
    a_frame_later, _ = drawn(
        bodies_of(
            cards.figures, replace(posed, feet=feet + np.array([0, 1 / 30, 0]), phase=posed.phase + 1 / 30)
        ),
        None,
    )
    renderer.release()
    theirs = np.abs(np.array([as_bodies, as_cards]) - empty).max(axis=(0, 3)) > 8
    difference, strolling = (as_cards - as_bodies)[theirs], (a_frame_later - as_bodies)[theirs]
    assert theirs.sum() > 1000
    assert np.abs(difference.mean(axis=0)).max() < 2  # levels of 255: no change of tone or colour
    assert (
        np.abs(difference).mean() < np.abs(strolling).mean()
    )  # less than a frame's walk at a metre a second


def test_the_atlas_gives_the_same_frame_whatever_was_drawn_before(device, renderer):
    take = climax_take(identity_of(1, world="nocturne"), scene="street")
    fresh = Renderer(device, (640, 360), "draft")
    fresh.draw(take, take.shot.start + 1, 1 / 30)
    for moment in (0.2, 0.7, 1):
        renderer.draw(take, take.shot.start + moment, 1 / 30)
    assert np.array_equal(renderer.rgb(), fresh.rgb())
    fresh.release()


@pytest.mark.parametrize("world", ["poster", "eclipse"])
def test_the_turn_does_not_flash(device, world):
    take = climax_take(identity_of(0, world=world), scene="city")
    small, frames = Renderer(device, (256, 144), "draft"), []
    turn = take.shot.start + city.flight_of(take).lead_in * take.shot.phrase_seconds
    for t in turn + np.arange(1.5, 3.7, 1 / 24):
        small.draw(take, t, 1 / 24)
        frames.append(sample_frame(small.yuv()))
    small.release()
    assert measure_flash(frames, Fraction(24)).worst <= 2.5
