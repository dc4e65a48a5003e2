"""Put a page's markup, style, scripts and data into one file that makes no request."""

import base64
import hashlib
import zlib
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from string import Template

import polars as pl

from underway.errors import UnderwayError

_ASSETS = Path(__file__).parent / "assets"


def write_page(
    path: Path, *, page: str, title: str, scripts: Sequence[str], data: Iterable[tuple[str, bytes]]
) -> None:
    """Write `page`.html with `page`.css and the scripts, which share one scope and run in order.

    Those two go inside the frame that all pages share, page.html and page.css.
    `data` gives ids and JSON, for `unpack` in data.js. Being stored in base64, no text from an
    article ever meets the HTML parser.
    """
    library = _read(_plotly_file())
    program = b"\n".join(map(asset, scripts))
    # Plotly adds its own styles, and draws heat maps and exports through data: and blob: images.
    policy = (
        f"default-src 'none'; script-src {_hash(library)} {_hash(program)};"
        " style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'"
    )
    text = Template(asset("page.html").decode()).substitute(
        policy=policy,
        title=title,
        style=(asset("page.css") + b"\n" + asset(f"{page}.css")).decode(),
        main=asset(f"{page}.html").decode(),
    )
    body, closing, rest = text.encode().rpartition(b"</body>")
    with path.open("wb") as file:
        file.write(body)
        for name, content in data:
            # The fastest level makes the file a fifth larger than the default does.
            packed = base64.b64encode(zlib.compress(content, level=1))
            file.write(b'<script type="text/plain" id="%b">%b</script>\n' % (name.encode(), packed))
        file.writelines([b"<script>", library, b"</script>\n"])
        file.writelines([b'<script type="module">', program, b"</script>\n", closing, rest])


def json_columns(table: pl.DataFrame) -> bytes:
    """A JSON object with an array for each column, which packs far smaller than rows do."""
    return table.select(pl.all().implode()).write_ndjson().encode()


def asset(name: str) -> bytes:
    return _read(_ASSETS / name)


def _read(file: Path) -> bytes:
    # A browser hashes a script after it has changed its line ends, so they must match already.
    content = file.read_bytes()
    return content.replace(b"\r\n", b"\n") if b"\r" in content else content


def _plotly_file() -> Path:
    """Found without importing plotly, which would take longer than writing the page."""
    package = find_spec("plotly")
    if package is None or package.origin is None:
        raise UnderwayError("The page needs Plotly. Run: pip install plotly")
    return Path(package.origin).parent / "package_data" / "plotly.min.js"


def _hash(script: bytes) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script).digest()).decode()}'"
