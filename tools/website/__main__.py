"""Build the site into _docs/."""

import argparse
import shutil

from .contents import pages
from .docs import build_docs
from .listings import LISTINGS
from .playground import build_playground
from .runtime import build_runtime
from .settings import SITE

parser = argparse.ArgumentParser(prog="./dev site", description=__doc__)
parser.add_argument("pages", nargs="*", help="only refresh these pages, such as graphs/dag.html")
only = parser.parse_args().pages
if unknown := [page for page in only if page not in pages() | LISTINGS]:
    parser.error(f"no notebook gives the page {unknown[0]}")
if not only:
    shutil.rmtree(SITE, ignore_errors=True)
build_runtime(SITE / "runtime")
build_playground(SITE)
build_docs(SITE, only)
print("Built _docs/. To see it: python3 -m http.server --bind 127.0.0.1 --directory _docs")
