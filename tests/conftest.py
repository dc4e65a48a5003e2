import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

import underway
from underway.cli.main import main
from underway.models.folder import SHIPPED, load_model

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_BROWSERS = ["chromium", "chromium-browser", "google-chrome"]


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def examples(repository):
    return repository / "examples" / "invented-news.csv"


@pytest.fixture(scope="session")
def results(examples):
    return underway.extract(examples)


@pytest.fixture(scope="session")
def model():
    return load_model(SHIPPED)


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Run the command in a scratch folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["underway", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=stop.value.code, out=out, err=err)

    return run


@pytest.fixture(scope="module")
def browser():
    executable = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if executable is None:
        stop = pytest.fail if os.environ.get("UNDERWAY_REQUIRE_BROWSER") else pytest.skip
        stop("no chromium on PATH. On Debian: apt-get install chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)
