import contextlib

import httpx
import pytest
from support.operating import opened

from carryon.bench.console.browser import chromium
from carryon.clients.embeddings import fetch_embedding_model
from carryon.config.settings import Settings
from carryon.errors import CarryOnError
from carryon.graph.launcher import running_graph
from carryon.messages.control import ArmCommand
from carryon.sim.world import load_world


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def graph(request, home):
    """As `carryon up` starts it, with the module's SETTINGS."""
    fetch_embedding_model()
    with running_graph(Settings(home=home, **request.module.SETTINGS), private=False) as graph:
        yield graph


@pytest.fixture
def station(graph):
    station = graph.station
    station.reset(load_world("lunch", 1).model_dump_json(), 1)
    yield station
    with contextlib.suppress(CarryOnError):
        station.unlatch("test")
        station.operate(ArmCommand(kind="arm", operator="test"))
        station.cancel(task_id := station.latest().request.task_id)
        station.follow(task_id)


@pytest.fixture
def http(station):
    headers = {"Authorization": f"Bearer {station.page_url.partition('#token=')[2]}"}
    with httpx.Client(base_url=station.url, headers=headers, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, station):
    with opened(browser, station) as page:
        yield page
