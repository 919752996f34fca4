"""Rewrites a pack's scripts into others that mean the same, which must mislead no heuristic."""

import random

from meeplegym.envs.core.packs.vocabulary import Amount, Call, Script
from meeplegym.envs.core.packs.writer import as_text


def equivalent_patch(pack, columns, never, seed, leading=(), decoy_for=None):
    """A patch for the scripts in some columns, given as "table.column", of one vocabulary.

    `never` is a condition that no position meets. Amounts become arithmetic on it. Where the
    vocabulary has `when`, scripts go inside a branch that is always taken, and gain one that never
    is, which holds another row's script, or `decoy_for(script)`. The `leading` verbs stay in front.
    """
    rng, scripts, has_when = random.Random(seed), {}, False
    for table, column in (name.split(".") for name in columns):
        for row in pack.rows[table]:
            has_when = "when" in row.column(column).vocabulary.words
            if script := getattr(row, column):
                scripts[table, row.id, column] = script

    def computed(part, parameter=None):
        if isinstance(part, Script):
            return Script([computed(call) for call in part.calls])
        if isinstance(part, Call):
            kinds = part.word.parameters
            return Call(part.word, {k: computed(v, kinds[k]) for k, v in part.given.items()})
        is_amount = isinstance(part, int) and isinstance(parameter, Amount)
        return f"{part} + {rng.randint(1, 9)} * ({never})" if is_amount else part

    def listed(script):
        return f"[{', '.join(as_text(Script([call]), pack) for call in script.calls)}]"

    def rewritten(script, table):
        peers = [other for path, other in scripts.items() if path[0] == table]
        decoy = decoy_for(script) if decoy_for else listed(rng.choice(peers))
        head = "".join(
            f"{as_text(Script([call]), pack)}; " for call in script.calls if call.verb in leading
        )
        script = Script([call for call in script.calls if call.verb not in leading])
        plain = as_text(script, pack)
        ways = (
            f"when(not ({never}), {listed(script)})",
            f"when({never}, {decoy}, {listed(script)})",
            f"when({never}, {decoy}); {plain}",
            f"{plain}; when({never}, {decoy})",
        )
        return head + (rng.choice(ways) if has_when else plain)

    return {".".join(path): rewritten(computed(old), path[0]) for path, old in scripts.items()}
