"""The checkout's files agree with each other."""

import re
import tomllib
from pathlib import Path

from ruamel.yaml import YAML

from songstage.pipeline.bank.renames import load_params
from songstage.pipeline.bank.stage_stamps import STAGE_PARAMS
from songstage.pipeline.config.load import Overrides
from songstage.pipeline.config.schema import Params, SongParams

ROOT = Path(__file__).parents[1]
TEMPLATES = ROOT / "pipeline/bank/templates"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def test_a_new_bank_gets_the_checkouts_pipeline():
    assert (ROOT / "dvc.yaml").read_text() == (TEMPLATES / "dvc.yaml").read_text()
    assert (ROOT / ".dvc/config").read_text() == (TEMPLATES / "dvc-config").read_text()
    stages = YAML(typ="safe").load(ROOT / "dvc.yaml")["stages"]
    assert list(stages) == ["stamp", *STAGE_PARAMS]
    assert all(f"data/stamps/{stage}.json" in stages[stage]["deps"] for stage in STAGE_PARAMS)


def test_the_params_files_spell_out_the_defaults():
    new = load_params(TEMPLATES / "params.yaml", Overrides())
    assert new.model_dump(exclude_unset=True) == Params().model_dump(exclude={"scene", "songs"})
    assert load_params(ROOT / "params.yaml", Overrides()).gate == new.gate


def test_every_param_reaches_a_stamp():
    assert {*Params.model_fields, *SongParams.model_fields} - {"songs"} == set(STAGE_PARAMS["report"])


def test_the_wheel_lists_every_package():
    inits = (init for top in ("engine", "pipeline", "shaders") for init in (ROOT / top).rglob("__init__.py"))
    packages = {".".join(("songstage", *init.parent.relative_to(ROOT).parts)) for init in inits}
    assert packages == set(PROJECT["tool"]["setuptools"]["packages"])


def test_the_lock_file_pins_every_dependency_and_holds_no_address():
    lock = (ROOT / "requirements.lock").read_text()
    assert "://" not in lock
    project = PROJECT["project"]
    for requirement in project["dependencies"] + project["optional-dependencies"]["dev"]:
        name = re.sub(r"[._]", "-", re.match(r"[\w.-]+", requirement)[0])
        assert f"\n{name}==" in lock


def test_the_wheel_holds_every_file_that_is_not_python():
    data = PROJECT["tool"]["setuptools"]["package-data"]
    folders = {name: ROOT.joinpath(*name.split(".")[1:]) for name in data}
    packed = {
        path
        for name, patterns in data.items()
        for pattern in patterns
        for path in folders[name].glob(pattern)
    }
    files = (path for top in ("engine", "pipeline", "shaders") for path in (ROOT / top).rglob("*.*"))
    assert {path for path in files if path.suffix not in (".py", ".pyc")} <= packed
