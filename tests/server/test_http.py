import shutil

import httpx2
import pytest

import axiomlens
from axiomlens_evals.client import ToolFailed
from axiomlens_evals.team import team_server
from tests.served import COAST


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    shutil.copy(COAST, folder)
    with team_server(folder, "--read-only", "--allow-host", "onto.example") as running:
        yield running


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_http_gives_what_the_library_gives(server, mode):
    with server.connect(mode=mode) as session:
        answer = session.call("describe_concept", ontology="coast.omn", concept="atoll")
    assert answer == axiomlens.describe_concept(COAST, "atoll").to_json()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "onto.example"}, 200),
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Host": "other.example"}, 421),
        ({"Origin": "https://other.example"}, 403),
    ],
)
def test_token_host_and_origin_are_checked(server, headers, status):
    usual = {"Authorization": f"Bearer {server.token}", "Accept": "application/json, text/event-stream"}
    ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
    response = httpx2.post(server.url, json=ping, headers=usual | headers, trust_env=False)
    assert response.status_code == status
    assert server.token not in response.text


def test_read_only_refuses_every_write(server):
    with server.connect() as session:
        preview = session.call(
            "preview_change", ontology="coast.omn", add=["kelp SubClassOf plant"], remove=[]
        )
        with pytest.raises(ToolFailed, match="read-only"):
            session.call("apply_change", ontology="coast.omn", change_id=preview["change_id"])
        with pytest.raises(ToolFailed, match="read-only"):
            session.call("extract_module", ontology="coast.omn", concepts=["atoll"], output="module.ttl")
