from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests import floors
from verbatim import Index

DATA = Path(__file__).with_name("data")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--reset-floors", action="store_true", help="rewrite tests/data/floors.json")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--reset-floors"):
        items[:] = [item for item in items if "floor" in item.fixturenames]


@pytest.fixture
def floor(request):
    return floors.reset if request.config.getoption("--reset-floors") else floors.check


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """Keeps the conversations of any server that a test starts out of the real home folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "protocol.md").exists():
        pytest.skip("needs the reference data in ../shared")
    return folder


@pytest.fixture(scope="session")
def shop():
    """A small, tidy shop of seven product types."""
    return Index.open(DATA / "small-shop.jsonl")
