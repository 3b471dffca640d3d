import pytest
from released import just_used

from lastbone.hosts.streamlit.server import Server


@pytest.fixture(params=[1, 2], ids=["upgraded", "reopened"])
def opened(request, tmp_path):
    """`opened(folder)` is the laptop's host on a copy of it, at its first start and at its second."""
    servers = []

    def start(stored):
        data = just_used(stored, tmp_path / stored.name)
        for _ in range(request.param - 1):
            Server(data).close()
        servers.append(Server(data))
        return servers[-1]

    yield start
    for server in servers:
        server.close()
