import re
from importlib.resources import files
from pathlib import Path

ENGINE = Path(str(files("songstage.engine")))
LAYERS = ["audio", "look", "actors", "direction", "text", "scenes", "render", "metrics"]


def test_each_layer_imports_only_those_above_it_and_only_render_touches_gl():
    for index, layer in enumerate(LAYERS):
        forbidden = ["songstage.pipeline", "dvc", "dask", "distributed", *["moderngl"] * (layer != "render")]
        forbidden += [f"songstage.engine.{later}" for later in LAYERS[index + 1 :]]
        sources = list((ENGINE / layer).rglob("*.py"))
        assert sources
        for source in sources:
            imported = re.findall(
                r"^\s*(?:from|import) ([\w.]+)", source.read_text(encoding="utf-8"), re.MULTILINE
            )
            assert not [name for name in imported if name.startswith(tuple(forbidden))], source
