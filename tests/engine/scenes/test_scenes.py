from dataclasses import replace

import numpy as np
import pytest
from staging import SCENES, climax_take, identity_of, middle, takes_of

from songstage.engine.scenes.catalog import stage
from songstage.engine.scenes.take import SIGNAL_MARGIN
from songstage.engine.transforms import apply


def crossings(frame, batches, direction):
    """Where a ray from the camera meets triangles, in its own lengths, and 1 where it leaves a body."""
    along, leaving = [np.empty(0)], [np.empty(0)]
    for batch in batches:
        centres = batch.matrices[:, :3, 3] - frame.camera.position
        radii = batch.piece.radius * np.linalg.norm(batch.matrices[:, :3, :3], axis=(1, 2))
        near = np.linalg.norm(np.cross(centres, direction), axis=1) < radii * np.linalg.norm(direction)
        corners = apply(batch.matrices[near, None], batch.piece.meshes[0]["position"]) - frame.camera.position
        a, b, c = corners.reshape(-1, 3, 3).swapaxes(0, 1)
        sides = np.sign([np.cross(first, second) @ direction for first, second in ((a, b), (b, c), (c, a))])
        hit = np.abs(sides.sum(axis=0)) == 3
        normal = np.cross(b - a, c - a)[hit]
        along.append((normal * a[hit]).sum(axis=1) / (normal @ direction))
        leaving.append(np.sign(normal @ direction))
    return np.concatenate(along), np.concatenate(leaving)


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("seed", range(3))
def test_the_camera_is_clear_and_sees_its_subject_in_every_shape(scene, seed):
    for take in list(takes_of(identity_of(10 * seed + SCENES.index(scene)), scene=scene))[seed::3]:
        frame_at = stage(take)
        for t in np.linspace(take.shot.start, take.shot.end, 3):
            frame = frame_at(t)
            camera = frame.camera
            sight = camera.subject.centre - camera.position
            assert camera.position[2] > 1
            swarm = take.bodies["swarm"].pieces.values() if "swarm" in take.bodies else ()
            solid = [batch for batch in frame.batches if batch.piece not in swarm]
            bodies = [batch for batch in solid if not batch.is_land]
            along, _ = crossings(frame, bodies, sight)
            # This ray never descends, since it could leave a building unseen: they have no floors.
            away, leaving = crossings(frame, bodies, np.append(sight[:2], abs(sight[2])))
            assert leaving[away > 0].sum() == 0, "the camera is inside a body"
            land = [batch for batch in solid if batch.is_land]
            above, emerging = crossings(frame, land, np.array([0, 0, 1.0]))
            assert emerging[above > 0].sum() == 0, "it is under the land"  # an arch is entered and left
            along = np.append(along, crossings(frame, land, sight)[0])
            assert not np.any((along > 0) & (along < 1 - 1.3 * camera.subject.radius / camera.distance)), (
                "hidden"
            )
            for aspect in (16 / 9, 9 / 16, 1):
                axes, lens = camera.view(aspect)
                across, above, depth = axes @ sight
                margin = 0.7 * camera.subject.radius * (take.shot.size != "close")
                assert np.all((np.abs([across, above]) + margin) / depth < lens)


def everything_in(frame):
    arrays = [frame.camera.position, frame.camera.view(1)[0], [frame.lamp.power, frame.markings.power]]
    return np.concatenate(
        [*arrays, *(part for batch in frame.batches for part in (batch.matrices, batch.glow))], None
    )


@pytest.mark.parametrize("scene", SCENES)
def test_a_frame_reads_only_its_window_of_signals_and_nothing_from_earlier_frames(scene):
    take = climax_take(identity_of(4), scene=scene)
    t = middle(take.shot)
    frame_at = stage(take)
    earlier = everything_in(frame_at(t - 0.5))
    windowed = replace(take, signals=take.signals.window(t - SIGNAL_MARGIN, t + SIGNAL_MARGIN))
    assert np.array_equal(everything_in(frame_at(t)), everything_in(stage(windowed)(t)))
    assert not np.array_equal(earlier, everything_in(frame_at(t)))


@pytest.mark.parametrize("scene", SCENES)
def test_a_place_fills_up_with_the_story(scene):
    take = climax_take(identity_of(5), scene=scene)
    quiet = replace(take, shot=take.shot.model_copy(update={"tension": 0.05, "visit": 0, "act": "opening"}))
    full, sparse = (
        sum(len(batch.matrices) for batch in stage(each)(take.shot.start).batches) for each in (take, quiet)
    )
    assert full > 1.3 * sparse
