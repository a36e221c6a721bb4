"""The check that `make pin` ends with, run on a folder of made-up wheels in place of an index."""

import os
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from scripts import check_wheels


@pytest.fixture(autouse=True)
def uv_on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


PLATFORMS = {
    "Windows": "win_amd64",
    "an Intel Mac": "macosx_10_13_x86_64",
    "an Apple-silicon Mac": "macosx_11_0_arm64",
    "Linux on x86_64": "manylinux_2_17_x86_64",
    "Linux on aarch64": "manylinux_2_17_aarch64",
}


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(check_wheels, "PYTHONS", ["3.12"])


def publish(folder, version, desktops):
    for desktop in desktops:
        tag = f"cp311-abi3-{PLATFORMS[desktop]}"
        with ZipFile(folder / f"sample-{version}-{tag}.whl", "w") as wheel:
            about = f"Metadata-Version: 2.1\nName: sample\nVersion: {version}\n"
            wheel.writestr(f"sample-{version}.dist-info/METADATA", about)


def failing(folder, *pins):
    requirements = folder / "requirements.txt"
    requirements.write_text("\n".join(["--no-index", f"--find-links {folder.as_uri()}", *pins]))
    return [fault.splitlines()[0] for fault in check_wheels.faults_in(str(requirements))]


@pytest.mark.parametrize("desktop", PLATFORMS)
def test_a_desktop_with_no_wheel_is_named(tmp_path, desktop):
    publish(tmp_path, 2, PLATFORMS.keys() - {desktop})
    expected = f"It cannot be installed on {desktop}, with Python 3.12."
    assert failing(tmp_path, "sample==2") == [expected]


def test_a_desktop_may_have_a_pin_of_its_own(tmp_path):
    publish(tmp_path, 1, ["an Intel Mac"])
    publish(tmp_path, 2, PLATFORMS.keys() - {"an Intel Mac"})
    intel = "sample==1 ; sys_platform == 'darwin' and platform_machine == 'x86_64'"
    others = "sample==2 ; sys_platform != 'darwin' or platform_machine != 'x86_64'"
    assert failing(tmp_path, intel, others) == []
