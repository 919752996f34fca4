"""What a Linux machine can tell about the others."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = ("agents", "app", "balance", "benchmarks", "envs", "training")
UNIX_MODULES = "curses|fcntl|grp|posix|pty|pwd|readline|resource|syslog|termios|tty"
UNIX_IMPORT = re.compile(rf"^\s*(?:import (?:\w+, )*|from )({UNIX_MODULES})\b", re.MULTILINE)
UNIX_NAME = re.compile(
    r"\b(?:os\.(fork|get[eu]?[ug]id|getloadavg|killpg|mkfifo|nice|sched_\w+|setsid|statvfs|sysconf"
    r"|uname|O_DIRECTORY|O_NOFOLLOW|O_NONBLOCK)|signal\.(alarm|setitimer|SIG(?:ALRM|HUP|KILL|PIPE)))\b"
)


@pytest.mark.skipif(sys.platform != "linux", reason="the loader's symbol names are Linux's")
def test_code_for_other_platforms_loads_far_from_the_c_library_and_agrees_with_python():
    run = subprocess.run(
        [sys.executable, "-P", ROOT / "tests/support/emulator.py"], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    results = [line.split(" [") for line in run.stdout.splitlines()]
    names = {"Python", "Apple silicon", "Intel macOS", "Windows x64", "ARM Linux"}
    assert {name for name, _ in results} == names
    assert len({numbers for _, numbers in results}) == 1, run.stdout


def unix_only(source):
    """What a file takes from Unix without asking first. Scripts inside strings count too."""
    imports = [] if 'sys.platform == "win32"' in source else UNIX_IMPORT.findall(source)
    names = ["".join(groups) for groups in UNIX_NAME.findall(source)]
    asks = re.findall(r'hasattr\((?:os|signal), "([a-zA-Z]+)', source)
    return imports + [name for name in names if name.partition("_")[0] not in asks]


def test_the_package_needs_nothing_that_only_unix_has():
    assert unix_only("import sys, resource\nos.fork()") == ["resource", "fork"]
    files = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*.py")]
    found = {path: unix_only(path.read_text(encoding="utf-8")) for path in files}
    assert files
    assert not {path: names for path, names in found.items() if names}
