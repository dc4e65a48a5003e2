"""Build the report's base map: Natural Earth's outlines, thinned, and the ISO country codes.

Run `python scripts/base_map.py`. It needs npm, and replaces two files in the package.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

ASSETS = Path(__file__).parent.parent / "src" / "underway" / "pages" / "assets"
PACKAGES = [
    "world-atlas@2.0.2",  # Natural Earth 4.1 as TopoJSON
    "topojson-client@3.1.0",
    "topojson-simplify@3.0.3",
    "i18n-iso-countries@7.14.0",
]
# Enough points for one country to fill the map, and few enough to redraw while it is dragged.
SHARE_OF_POINTS = "0.3"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:

        def npm(*arguments: str) -> None:
            subprocess.run([shutil.which("npm") or "npm", *arguments], cwd=scratch, check=True)

        modules = Path(scratch, "node_modules")
        npm("install", "--silent", "--ignore-scripts", "--prefix", scratch, *PACKAGES)
        whole = str(modules / "world-atlas" / "countries-50m.json")
        npm("exec", "--", "toposimplify", "-S", SHARE_OF_POINTS, "-F", "-o", "thin.json", whole)
        world = json.loads(Path(scratch, "thin.json").read_bytes())
        codes = json.loads((modules / "i18n-iso-countries" / "codes.json").read_bytes())

    for country in world["objects"]["countries"]["geometries"]:
        country.pop("properties", None)
        country.pop("id", None)
    # A browser can name a country only by its two-letter code. XKX is GeoNames' code for Kosovo.
    two_letters = {alpha3: alpha2 for alpha2, alpha3, *_ in codes} | {"XKX": "XK"}
    for name, content in {"world.json": world, "country-codes.json": two_letters}.items():
        (ASSETS / name).write_bytes(json.dumps(content, separators=(",", ":")).encode() + b"\n")


if __name__ == "__main__":
    main()
