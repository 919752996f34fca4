"""What every page owes its reader about the reach of its numbers."""

from meeplegym.balance.lab import Lab, line_up_name
from meeplegym.balance.pages.wording import series, spoken
from meeplegym.envs.core.packs.schema import Origin


def common_limits(lab: Lab) -> list[str]:
    rows, found = lab.setup.pack.rows, []
    stand_ins = {
        table: count
        for table, own in rows.items()
        if (count := sum(row.origin is Origin.STAND_IN for row in own))
    }
    if stand_ins:
        total = sum(map(len, rows.values()))
        most = sorted(stand_ins, key=lambda table: -stand_ins[table])
        found.append(
            f"{sum(stand_ins.values())} of the pack's {total} rows are stand-ins and not published "
            f"components, in {series([spoken(table) for table in most])}. The results describe "
            "this pack, not the boxed game."
        )
    options = ", ".join(f"{name}={value}" for name, value in lab.setup.option_values.items())
    return [
        *found,
        f"The players were bots ({line_up_name(lab.agents)}). Bots do not bluff, bargain, hold "
        "grudges or get bored, and they miss combinations that people find. A card that they "
        "play badly looks weak, and a side that they play well looks strong.",
        f"Only this set-up was played{f' ({options})' if options else ''}. Other modes and player "
        "counts can differ.",
        "Ranges in brackets cover the luck of the games played, and nothing else.",
    ]
