import pytest

from songstage.engine.render.device import open_device


@pytest.fixture(scope="module")
def device():
    device = open_device()
    yield device
    device.context.release()
