"""A feature's pages are found in its folder."""

import subprocess
import sys

from rollbook import web
from rollbook.web.routes import routes_for_a_server, routes_for_everywhere


def test_a_new_folder_needs_no_list(tmp_path, monkeypatch):
    folder = tmp_path / "maps"
    folder.mkdir()
    (folder / "__init__.py").touch()
    (folder / "pages.py").write_text("ROUTES = ['the map']")
    (folder / "server_pages.py").write_text("ROUTES = ['the shared map']")
    monkeypatch.setattr(web, "__path__", [str(tmp_path)])
    assert routes_for_everywhere() == ["the map"]
    assert routes_for_a_server() == ["the shared map"]


def test_a_browser_alone_imports_nothing_of_a_server():
    program = (
        "import sys, rollbook.browser.app, rollbook.web.routes as routes;"
        "routes.routes_for_everywhere(); print(*sys.modules)"
    )
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "rollbook.web.scenes.pages" in imported
    endings = (".server_pages", ".server_site", "hosting.server", "uvicorn", "cryptography")
    assert [name for name in imported if name.endswith(endings)] == []
