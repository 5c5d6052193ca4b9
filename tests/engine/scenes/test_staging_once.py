"""What is kept from one shot or frame for the next gives what working it out afresh would."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
from staging import climax_take, identity_of, song

from songstage.engine.direction.loop import plan_loop
from songstage.engine.locations import free_space
from songstage.engine.locations.free_space import FreeSpace
from songstage.engine.modelling import shapes
from songstage.engine.modelling.material import Material
from songstage.engine.modelling.prop import Prop
from songstage.engine.scenes.catalog import stage
from songstage.engine.scenes.located import located
from songstage.engine.scenes.looping import at_turn, playing
from songstage.engine.transforms import translation


def test_free_space_is_mapped_once_for_a_shape_whatever_its_colours(monkeypatch):
    place, fills, fill = located(climax_take(identity_of(1), location="studio")).place, [], FreeSpace._fill
    monkeypatch.setattr(free_space, "_kept", {})
    monkeypatch.setattr(FreeSpace, "_fill", lambda *args: fills.append(1) or fill(*args))

    def is_solid(y, colour):
        wall = Prop(shapes.box((2, 0.1, 2)), Material(colour), translation((0, y, 0)))
        return FreeSpace(replace(place, parts=[wall], mark=(0.0, 0.0, 0.0))).solid([0, 3.1, 1])

    assert is_solid(3.1, 0.2) and is_solid(3.1, 0.8) and len(fills) == 1
    assert not is_solid(5.1, 0.2) and len(fills) == 2


def test_a_loop_that_is_staged_once_moves_as_one_staged_for_each_frame():
    take = climax_take(identity_of(4), location="club")
    loop = plan_loop(song()[0], [take.shot], [], Fraction(30))
    take = replace(take, shot=loop.shot)

    def everything(frame):
        moving = [prop.bones if prop.bones is not None else prop.copies for prop in frame.props]
        worn = [prop.bones for batch in frame.batches for prop in batch.costume if prop.bones is not None]
        lights = [frame.lights[name] for name in frame.lights.dtype.names or ()] or [frame.lights]
        return np.concatenate([frame.camera.position, frame.lamp.power, *moving, *worn, *lights], None)

    looped = playing(take, loop)
    frame_at = stage(looped(loop.first)[0])
    # The slow clock shows the same time just before and just after it turns back.
    for frame in loop.first + loop.count // 2 + np.array([-1, 1, 40]):
        _, t = looped(frame)
        fresh, fresh_t = at_turn(take, loop, loop.turn(frame))
        assert np.allclose(everything(frame_at(t)), everything(stage(fresh)(fresh_t)), atol=1e-5)
