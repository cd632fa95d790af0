"""The guards, each tried against a studio that the test has started."""

import json
import socket
import sys
from pathlib import Path

import pytest

SAVE = json.dumps({"key": "guarded", "value": 1, "time": 1})


def was_saved(studio):
    return studio.load("guarded") is not None


@pytest.mark.skipif(sys.platform != "linux", reason="reads the kernel's table of sockets")
def test_it_listens_on_loopback_alone(studio):
    tables = [
        table.read_text() for table in (Path("/proc/net/tcp"), Path("/proc/net/tcp6")) if table.exists()
    ]
    rows = [line.split() for table in tables for line in table.splitlines()]
    listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{studio.port:04X}")]
    assert listening == [f"0100007F:{studio.port:04X}"]


@pytest.mark.parametrize(
    "headers",
    [
        {"X_Tatami_Token": None},
        {"X_Tatami_Token": "wrong"},
        {"X_Tatami_Token": "é"},
        {"Host": "other.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_request_that_is_not_from_our_page_does_nothing(studio, headers):
    assert studio.request("POST", "/api/call/store.save", SAVE, **headers).status == 403
    assert not was_saved(studio)


def test_the_page_is_refused_under_another_host_name(studio):
    assert studio.request("GET", "/", Host=f"other.invalid:{studio.port}").status == 403


def test_our_own_page_is_answered_under_both_of_its_names(studio):
    for host in (f"127.0.0.1:{studio.port}", f"localhost:{studio.port}"):
        assert (
            studio.request(
                "POST", "/api/call/store.load", '{"key": ""}', Host=host, Origin=f"http://{host}"
            ).status
            == 200
        )


@pytest.mark.parametrize(
    "method, path", [("GET", "/"), ("GET", "/absent"), ("OPTIONS", "/api/call/store.save")]
)
def test_every_response_forbids_framing_sniffing_and_other_origins(studio, method, path):
    response = studio.request(method, path, X_Tatami_Token=None)
    policy = response.getheader("Content-Security-Policy")
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert response.getheader("X-Content-Type-Options") == "nosniff"
    assert not [
        name for name, _ in response.getheaders() if name.lower().startswith(("access-control", "set-cookie"))
    ]
    assert studio.token.encode() not in response.data


def test_scripts_have_their_own_type(studio):
    assert studio.request("GET", "/static/api.js").getheader("Content-Type").startswith("text/javascript")


@pytest.mark.parametrize("path", ["/static/../server.py", "/static/%2e%2e/server.py", "/static/"])
def test_no_path_comes_from_a_request(studio, path):
    assert studio.request("GET", path).status == 404


def test_a_saved_key_is_never_a_path(studio):
    studio.save("../../up", {"a": "<b>"})
    assert studio.load("../../up") == {"a": "<b>"}
    assert [file.parent.name for file in studio.home.rglob("*") if file.is_file()] == ["studio"]


def test_a_body_past_the_limit_is_refused_before_it_is_sent(studio):
    response = studio.request("POST", "/api/call/store.save", Content_Length="3000000")
    assert response.status == 413
    assert "2 MB" in json.loads(response.data)["error"]["cause"]


def test_saved_work_past_the_limit_is_refused(studio):
    assert "1 MB" in studio.save("guarded", "x" * 1_000_001)["error"]["cause"]
    assert not was_saved(studio)


@pytest.mark.parametrize("body", ["", "[1]", "{", "[" * 100_000], ids=["empty", "list", "cut", "deep"])
def test_a_body_that_is_no_object_is_refused(studio, body):
    assert studio.request("POST", "/api/call/store.save", body).status == 400


@pytest.mark.parametrize("name", ["store.folder", "server.serve", "nothing"])
def test_only_listed_functions_can_be_called(studio, name):
    assert "no function" in studio.post(f"call/{name}")["error"]["cause"]


def test_each_run_has_a_new_token_and_the_same_saved_work(studio):
    studio.save("guarded", 1)
    old = studio.token
    studio.restart()
    assert was_saved(studio)
    assert studio.request("POST", "/api/call/store.load", '{"key": ""}', X_Tatami_Token=old).status == 403


def test_a_port_in_use_is_named(tatami):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = tatami("studio", "--no-browser", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "in use" in result.stderr and "--port" in result.stderr
