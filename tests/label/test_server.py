import http.client
import json
import signal
import sqlite3
import sys
import threading

import pytest
import uvicorn
from labelled import DONE, sentences

from underway.article import Article
from underway.errors import InputError
from underway.label import server
from underway.label import store as stores
from underway.label.items import story_of
from underway.label.texts import add_stories, text_id

TEXT = "Nurses marched."


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setattr(stores, "_WAIT_SECONDS", 0.05)
    store = stores.Store(tmp_path / "s")
    add_stories(store, [story_of(Article(text=TEXT))])
    listener = server.listen(0)
    running = uvicorn.Server(uvicorn.Config(server.make_app(store, {}), log_level="error"))
    threading.Thread(target=running.run, args=([listener],), daemon=True).start()
    saving = {"task": "sentence", "name": "A", "id": str(text_id(store, TEXT)), "token": "t"}

    def call(path="/api/save", method="POST", headers=(), **changes):
        connection = http.client.HTTPConnection(*call.address, timeout=30)
        body = json.dumps(saving | {"answer": True} | changes) if method == "POST" else None
        connection.request(
            method, path, body, {"Content-Type": "application/json", **dict(headers)}
        )
        reply = connection.getresponse()
        return reply.status, reply.read().decode()

    call.address = listener.getsockname()
    call.saved = lambda: len(store.read("SELECT 1 FROM labels"))
    yield call
    running.should_exit = True


def test_it_listens_on_this_machine_only_and_names_a_port_in_use(served):
    assert served.address[0] == "127.0.0.1"
    with pytest.raises(InputError, match="--port"):
        server.listen(served.address[1])


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org"},
        {"Host": "localhost.example.org", "Origin": "http://localhost.example.org"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Content-Type": "text/plain"},
    ],
)
def test_another_site_cannot_write(served, headers):
    assert (served(headers=headers)[0] in (400, 403), served.saved()) == (True, 0)


def test_another_host_name_cannot_read_but_a_tunnel_can(served):
    assert served("/", "GET", {"Host": "example.org"})[0] == 400
    tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert (served("/", "GET", tunnel)[0], served(headers=tunnel)[0], served.saved()) == (
        200,
        200,
        1,
    )


@pytest.mark.parametrize(
    "changes",
    [{"name": " "}, {"name": "\ud83d"}, {"id": "7"}, {"id": "9" * 30}, {"id": 7}, {"task": []}],
)
def test_a_bad_call_gets_a_message(served, changes):
    status, reply = served(**changes)
    assert (status, list(json.loads(reply)), served.saved()) == (400, ["error"], 0)


def test_only_the_listed_calls_can_be_made(served):
    assert served("/api/keep_working")[0] == 400


def test_a_save_that_fails_says_so_and_can_be_sent_again(served, tmp_path):
    other = sqlite3.connect(tmp_path / "s")
    other.execute("BEGIN IMMEDIATE")
    status, reply = served()
    assert (status, "can't be written" in reply) == (503, True)
    other.rollback()
    assert (served()[0], served()[0], served.saved()) == (200, 200, 1)


def test_a_store_that_was_moved_takes_no_label_until_it_is_back(served, tmp_path):
    (tmp_path / "s").rename(tmp_path / "elsewhere")
    status, reply = served()
    assert (status, "moved, replaced or deleted. Put it back" in reply) == (503, True)
    (tmp_path / "elsewhere").rename(tmp_path / "s")
    assert (served()[0], served.saved()) == (200, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="It has no such signals.")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_while_the_model_is_at_work(serve, stop):
    running = serve([{"text": f"{text} Day {n}."} for n, text in enumerate(sentences(DONE) * 9)])
    call = {"task": "document", "name": "A", "query": "", "order": "uncertain", "holding": []}
    connection = http.client.HTTPConnection(server.ADDRESS, running.port, timeout=30)
    body = json.dumps(call | {"count": 1})
    connection.request("POST", "/api/next", body, {"Content-Type": "application/json"})
    assert connection.getresponse().status == 200
    status, said = running.stop(stop)
    assert (status, said.endswith("Stop with Ctrl-C.\n")) == (-stop, True), said
