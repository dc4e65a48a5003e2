"""The real command on the loopback, and a person at its page."""

import json
import re
import subprocess
import sys
from urllib.parse import urlencode

import pytest

# Playwright's own waits look only every half second, or need `eval`, which the page forbids.
_AT_REST = """async () => {
  for (let looks = 0; looks < 2000; looks++) {
    if (document.querySelector('#card[aria-busy="false"]:not([data-fresh])')) return;
    await new Promise((resume) => setTimeout(resume, 10));
  }
  throw new Error("The page never came to rest.");
}"""


class Server:
    """`underway label` in a process of its own, on a new store of these articles."""

    def __init__(self, folder, articles, *options):
        self.store = folder / "labels.db"
        news = folder / "news.jsonl"
        news.write_text("".join(json.dumps(article) + "\n" for article in articles))
        self.port = 0
        self.start(news, *options)

    def start(self, *arguments):
        arguments = ["label", *arguments, "--store", self.store, "--port", self.port]
        self._process = subprocess.Popen(
            [sys.executable, "-m", "underway", *map(str, arguments)],
            stderr=subprocess.PIPE,
            text=True,
        )
        said = ""
        for line in self._process.stderr:
            said += line
            if found := re.search(r"http://127\.0\.0\.1:(\d+)/", line):
                self.url, self.port = found[0], int(found[1])
                return
        pytest.fail(f"The server did not start: {said}")

    def stop(self, signal):
        """Its exit status and last words."""
        self._process.send_signal(signal)
        return self._process.wait(60), self._process.stderr.read()

    def kill(self):
        """As kill -9 does, leaving it no time to tidy up."""
        self._process.kill()
        self._process.wait()
        self._process.stderr.close()


class Tab:
    """The page. Its methods return once the page is at rest, as a person would wait for it."""

    def __init__(self, page):
        self.page = page

    def rest(self):
        self.page.evaluate(_AT_REST)
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.rest()

    def click(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.rest()

    def reload(self):
        self.page.reload()
        self.rest()

    def search(self, query):
        self.page.keyboard.press("/")
        self.page.keyboard.insert_text(query)
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector("#card:focus")
        self.rest()

    def word(self, text):
        return self.page.locator("#text").get_by_text(text, exact=True).last

    def drag(self, first, last):
        self.word(first).hover()
        self.page.mouse.down()
        self.word(last).hover()
        self.page.mouse.up()

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @property
    def item(self):
        return self["#card"].get_attribute("data-item")

    @property
    def text(self):
        return self["#text"].text_content()

    @property
    def answer(self):
        """What the page shows as chosen or marked, whatever the task."""
        return self.page.eval_on_selector_all(
            '#text mark, :is(#text, #tools) [aria-pressed="true"]',
            "nodes => nodes.map(node => node.matches('mark')"
            " ? [node.textContent, node.dataset.role] : node.firstChild.textContent)",
        )


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    servers = []

    def serve(articles, *options):
        servers.append(Server(tmp_path_factory.mktemp("store"), articles, *options))
        return servers[-1]

    yield serve
    for server in servers:
        server.kill()


@pytest.fixture
def sit_down(browser):
    """Open the page under a name, each name in a browser of its own.

    An error in a script, a pop-up, a breach of the page's policy or a request to anywhere but
    the server fails the test.
    """
    contexts = {}
    problems = []

    def sit_down(server, name, task, query=""):
        def check_request(request):
            if not request.url.startswith((server.url, "data:")):
                problems.append(request.url)

        def check_message(message):
            # Chromium logs every call that fails, and some are meant to.
            if not message.text.startswith("Failed to load resource"):
                problems.append(message.text)

        is_new = name not in contexts
        if is_new:
            # West of Greenwich, a date that is wrongly read in local time falls on the day before.
            contexts[name] = browser.new_context(timezone_id="America/Los_Angeles")
            contexts[name].set_default_timeout(20_000)
        page = contexts[name].new_page()
        page.on("request", check_request)
        page.on("console", check_message)
        for event in ("pageerror", "dialog", "popup"):
            page.on(event, lambda what: problems.append(str(what)))
        page.goto(f"{server.url}#{urlencode({'task': task, 'query': query})}")
        if is_new:
            page.get_by_label("Your name").fill(name)
            page.keyboard.press("Enter")
        return Tab(page).rest()

    yield sit_down
    for context in contexts.values():
        context.close()
    assert problems == []


@pytest.fixture
def exported(command, tmp_path):
    """The rows that the command exports, or for `spans` each sample's words and tags."""

    def exported(server, task, option="--export"):
        path = tmp_path / f"{task}{option}.txt"
        done = command("label", "--store", server.store, "--task", task, option, path)
        assert done.status == 0, done.err
        text = path.read_text(encoding="utf-8")
        if task != "spans":
            return [json.loads(line) for line in text.splitlines()]
        samples = text.strip().split("\n\n")
        return [[tuple(line.split("\t")) for line in s.split("\n")[1:]] for s in samples]

    return exported
