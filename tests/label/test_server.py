import http.client
import json
import sqlite3
import threading

import pytest
import uvicorn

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
