"""`songstage export`: writes one frame's bodies, lights and camera as binary glTF."""

from dataclasses import replace

from songstage.engine.errors import UserError
from songstage.engine.render.export import moment_glb
from songstage.engine.scenes.stack import stage_stack
from songstage.pipeline.bank.outputs import Output
from songstage.pipeline.bank.resolve import Request
from songstage.pipeline.film.frame_inputs import take_of


def export_moment(request: Request, seconds: float, out: Output) -> None:
    """Exports the bodies of every layer. Shaders and particles have no meshes."""
    request.check_output(out, ".glb")
    film = request.film()
    frame = film.frame_at(seconds, "--at")
    take, t = take_of(film, range(frame, frame + 1)), film.time_of(frame)
    stack = stage_stack(take)(t)
    if stack.ground and not stack.batches:
        raise UserError(
            f"at {seconds:g} s the scene is {take.shot.scene}, a shader, which has no bodies to export; "
            "choose another time, or a model scene with --scene"
        )
    whole = replace(stack.frame, batches=stack.batches)
    out.save_bytes(moment_glb(take, whole, t, film.settings.picture.size, ground=not stack.ground))
