"""Agents that are users' code: `FILE.py:NAME`, and MaskablePPO's `FILE.zip`, which is a pickle.

Only `admit` runs such a file, for what the user typed or passed. A spec that comes out of a stored
file or a web page goes to `admitted`, which runs none.
"""

import hashlib
import inspect
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from meeplegym.agents.network.maskable import Maskable
from meeplegym.envs.core.errors import InputError, UnknownName
from meeplegym.envs.core.user_code import explained, read_code, run_code

_SPEC = re.compile(r"(.+\.py)(?::(\w*))?|(.+\.zip)(:greedy)?", re.IGNORECASE)
_METHODS = ("act", "act_batch")


class Admitted(NamedTuple):
    agent: Any
    digest: str
    """The hash of its file."""
    folder: Path | None = None
    """Where its code is."""


_admitted: dict[str, Admitted] = {}


def is_code(spec: str) -> bool:
    return bool(_SPEC.fullmatch(spec)) and not Path(spec.removesuffix(":greedy")).is_dir()


def admit(spec: str) -> None:
    """The file is read afresh, as it or the weights that it loads may have changed."""
    found = _SPEC.fullmatch(spec)
    assert found
    script, name, archive, greedy = found.groups()
    path = Path(script or archive)
    if not path.is_file():
        raise InputError(f"there is no file {path}, which the agent {spec} needs")
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:16]
    if archive:
        _admitted[spec] = Admitted(Maskable.from_file(path, bool(greedy)), digest)
    else:
        _admitted[spec] = Admitted(_agent_in(path, name), digest, path.resolve().parent)


def admitted(spec: str) -> Admitted:
    if spec not in _admitted:
        raise InputError(
            f"the agent {spec} runs code, which a stored file or a web page may not ask for. "
            "If you trust it, name it yourself: on the command line, or as an argument in Python"
        )
    return _admitted[spec]


def _is_agent(thing: object) -> bool:
    return any(callable(getattr(thing, method, None)) for method in _METHODS)


def _agent_in(path: Path, name: str | None) -> Any:
    defined = vars(run_code(read_code(path, "agent")))
    agents = [own for own, thing in defined.items() if _is_agent(thing)]
    if not name:
        example = f"{path}:{agents[-1] if agents else 'NAME'}"
        raise InputError(f"name the agent in the file, or its class, as in {example}")
    if name not in defined:
        raise UnknownName(f"agent of {path}", name, agents)
    if name not in agents:
        raise InputError(f"{path}:{name} has neither act(env) nor act_batch(observations, masks)")
    with explained(f"{path}:{name}"):
        return defined[name]() if inspect.isclass(defined[name]) else defined[name]


def own_modules() -> list[ModuleType]:
    """The agents' files, and the modules and packages that they imported from beside them."""
    folders, found = {own.folder for own in _admitted.values() if own.folder}, []
    for name, module in list(sys.modules.items()):
        known = getattr(module, "__dict__", {})
        if known.get("__file__") and Path(known["__file__"]).parent in folders:
            found.append(module)
        elif "." not in name and any(Path(p).parent in folders for p in known.get("__path__", ())):
            found += [] if name in packages_distributions() else [module]
    return found
