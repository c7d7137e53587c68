import pytest

from tests.server import Server, storage


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), **storage()) as server:
        yield server
