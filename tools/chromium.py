"""Finds Chromium for the tests and benchmarks, or installs one."""

import os
import shutil
import sys

from tools import toolchain
from tools.toolchain import BuildError

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

PLAIN_HTTP_HOST = "tablet.test"
"""A name for loopback that the browser does not trust, as on a home network."""

_FEATURES_OFF = (
    # The address bar's pop-ups are web pages, which every new window would load unseen.
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    # This list replaces Playwright's, and it relies on these being off.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsUpgrades",
    "OptimizationHints",
    "PaintHolding",
)
FLAGS = (
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    # No name leads off this machine.
    "--host-resolver-rules=MAP *.test 127.0.0.1,MAP * ~NOTFOUND,EXCLUDE 127.0.0.1",
)


def executable() -> str | None:
    """The browser from PYRULES_CHROMIUM, the PATH or Debian; `None` means Playwright's own."""
    if chosen := os.environ.get("PYRULES_CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise BuildError(f"PYRULES_CHROMIUM is {chosen!r}, which is not a program.")
    if not _on_path():
        with toolchain.locked("chromium"):
            _install()
    return _on_path()


def apt_install(*packages: str) -> bool:
    """Installs Debian packages if this is root with apt, and says whether it was."""
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    print(f"Installing {', '.join(packages)} with apt...", flush=True)
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-o", "DPkg::Lock::Timeout=600")
    toolchain.run(*apt, "update", doing="apt-get update")
    toolchain.run(*apt, "install", "-y", "--no-install-recommends", *packages, doing="apt-get")
    return True


def _on_path() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


def _install() -> None:
    if not _on_path() and not apt_install("chromium"):
        doing = "Installing Playwright's Chromium (PYRULES_CHROMIUM can name another)"
        toolchain.run(sys.executable, "-m", "playwright", "install", "chromium", doing=doing)
