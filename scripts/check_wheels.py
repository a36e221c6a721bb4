"""Check that a file of pinned requirements installs on every desktop with no compiler.

    python scripts/check_wheels.py requirements.txt

It asks uv, which uses the package index that it is set up with.
"""

import subprocess
import sys
from tempfile import TemporaryDirectory

DESKTOPS = {
    "Windows": "x86_64-pc-windows-msvc",
    "an Intel Mac": "x86_64-apple-darwin",
    "an Apple-silicon Mac": "aarch64-apple-darwin",
    "Linux on x86_64": "x86_64-manylinux_2_28",
    "Linux on aarch64": "aarch64-manylinux_2_28",
}
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
# It publishes no wheel, but it is all Python, so pip builds one anywhere.
ONLY_AS_SOURCE = "http-ece"


def fault_in(requirements: str, platform: str, python: str) -> str | None:
    """Why they could not be installed there, in uv's words."""
    with TemporaryDirectory() as empty:
        command = ["uv", "pip", "install", "--dry-run", "--quiet", "--no-deps", "--target", empty]
        command += ["--python", sys.executable]
        command += ["--python-platform", platform, "--python-version", python]
        command += ["--only-binary", ":all:", "--no-binary", ONLY_AS_SOURCE]
        command += ["--requirements", requirements]
        trial = subprocess.run(command, capture_output=True, encoding="utf-8")
    return trial.stderr.strip() if trial.returncode else None


def faults_in(requirements: str) -> list[str]:
    faults = []
    for desktop, platform in DESKTOPS.items():
        for python in PYTHONS:
            fault = fault_in(requirements, platform, python)
            if fault is not None:
                faults.append(
                    f"It cannot be installed on {desktop}, with Python {python}.\n{fault}"
                )
    return faults


if __name__ == "__main__":
    if faults := faults_in(sys.argv[1]):
        sys.exit("\n\n".join(faults))
