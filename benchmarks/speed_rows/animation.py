"""A stretch of a shot for three.js: the meshes as `export` writes them, and every frame's instances.

Posing and culling are done here, before any clock starts, so the peer gets them for nothing.
"""

import json
from pathlib import Path

import numpy as np

from songstage.engine.actors.io.gltf_writer import TO_GLTF
from songstage.engine.render.export import camera_matrix, environment_gltf
from songstage.engine.render.meshes import instances_of
from songstage.engine.render.renderer import QUALITIES
from songstage.engine.render.view import View
from songstage.engine.scenes.catalog import stage
from songstage.pipeline.film.film import Film
from songstage.pipeline.film.frame_inputs import take_of


def write_animation(film: Film, frames: range, folder: Path) -> None:
    take, picture = take_of(film, frames), film.settings.picture
    frame_at, shadow_size = stage(take), QUALITIES[picture.quality].shadow_size
    start = film.time_of(frames.start)
    gltf, painter = environment_gltf(take, frame_at(start), start, picture.size)
    moments, meshes, rows = [], {}, []
    for frame in map(frame_at, map(film.time_of, frames)):
        view = View(frame, take.shot, picture.size, shadow_size)
        seen, unseen = {}, {}
        for batch in frame.batches:
            group = instances_of(batch, view.origin, view.lighting)
            shows = view.camera_sees(group.centres, group.radii)
            casts = batch.casts_shadow & view.key_sees(group.centres, group.radii)
            records = np.column_stack([(TO_GLTF @ batch.matrices).swapaxes(1, 2).reshape(-1, 16), batch.glow])
            for level, corners in enumerate(batch.piece.meshes):
                if len(corners) and (wanted := (batch.level == level) & (shows | casts)).any():
                    mesh = painter.mesh("piece", batch.piece, batch.paints, level)
                    meshes[mesh] = {"casts": batch.casts_shadow}
                    seen.setdefault(mesh, []).extend(records[wanted & shows])
                    unseen.setdefault(mesh, []).extend(records[wanted & ~shows])
        runs = {}
        for mesh in seen:
            runs[mesh] = {"first": len(rows), "seen": len(seen[mesh]), "all": len(seen[mesh] + unseen[mesh])}
            rows += seen[mesh] + unseen[mesh]
        moments.append({"runs": runs, **_camera_and_lights(frame, view)})
    (folder / "set.glb").write_bytes(gltf.glb())
    (folder / "instances.bin").write_bytes(np.array(rows, "<f4").tobytes())
    job = {"size": picture.size, "shadowSize": shadow_size, "meshes": meshes, "moments": moments}
    (folder / "animation.json").write_text(json.dumps(job))


def _camera_and_lights(frame, view: View) -> dict:
    turn = TO_GLTF[:3, :3]
    return {
        "camera": (TO_GLTF @ camera_matrix(view)).T.ravel().tolist(),
        "fov": float(np.degrees(2 * np.arctan(view.lens[1]))),
        "lamp": (turn @ frame.lamp.position).tolist(),
        "towardKey": (turn @ view.key_axes[2]).tolist(),
        "shadowCentre": (turn @ (view.origin + view.shadow_centre @ view.key_axes)).tolist(),
        "shadowExtent": view.shadow_extent.tolist(),
    }
