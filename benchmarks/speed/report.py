"""The benchmark's results as tables, for a terminal or as Markdown."""

from typing import Any, NamedTuple

from meeplegym.benchmarks.markdown import markdown_table
from meeplegym.benchmarks.speed.paths import BATCH

_HEARTS = "OpenSpiel Hearts"
_PATHS = {
    "random": ("Whole random games", _HEARTS),
    "heuristic": ("Whole heuristic games", _HEARTS),
    "ppo": ("Whole ppo games", _HEARTS),
    "network": (f"The network, {BATCH:,} rows", "onnxruntime"),
    "batch": (f"Batched step, {BATCH:,} games", "Pgx sparrow mahjong"),
    "aec": ("AEC loop", "PettingZoo tic-tac-toe"),
    "threads": ("Two threads", "two processes"),
    "training": ("Training", "MaskablePPO, free env"),
    "sb3": ("MaskablePPO on make_sb3", "MaskablePPO, free env"),
    "lookahead": ("Batched search, NumPy critic, one core", "the same on clones"),
    "guided": ("Batched search, ppo's critic, all cores", "the same on clones"),
}
_FIGURES = {
    "random_decisions_per_game": "Decisions a game, random",
    "heuristic_decisions_per_game": "Decisions a game, heuristic",
    "random_games_per_second": "Games a second, random",
    "heuristic_games_per_second": "Games a second, heuristic",
    "random_million_seconds": "A million games, random (s)",
    "heuristic_million_seconds": "A million games, heuristic (s)",
    "state_bytes": "State (bytes)",
    "clone_microseconds": "env.clone() (us)",
    "resampled_microseconds": "env.resampled() (us)",
    "core_copy_microseconds": "Copy in the core (us)",
    "core_resample_microseconds": "Copy and resample in the core (us)",
    "search_mean_ms": "A search decision, mean (ms)",
    "search_longest_ms": "A search decision, longest (ms)",
    "collect_random_ratio": "collect beside simulate, random (x)",
    "collect_heuristic_ratio": "collect beside simulate, heuristic (x)",
    "collect_ppo_ratio": "collect beside simulate, ppo (x)",
    "act_microseconds": "A ppo move through act (us)",
    "guided_search_mean_ms": "A ppo+search decision, mean (ms)",
    "guided_search_longest_ms": "A ppo+search decision, longest (ms)",
    "cold_start_seconds": "First step, cold (s)",
    "cached_start_seconds": "First step, cached (s)",
    "scale_games": "Command line: games",
    "scale_peak_megabytes": "Command line: peak memory (MB)",
    "tenfold_time_ratio": "Ten times the games: time (x)",
    "tenfold_memory_ratio": "Ten times the games: memory (x)",
    "checksum": "Checksum",
}


class Table(NamedTuple):
    columns: list[str]
    rows: list[list[str]]


def _number(value: float | str | None) -> str:
    """Three significant figures, but whole numbers in full."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, int):
        return f"{value:,}"
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:#.3g}"


def _ratio_cells(row: dict[str, Any]) -> list[str]:
    if row.get("ratio") is None:
        return [_number(row.get("ours")), f"missing: {row['missing']}", ""]
    spread = f"{_number(row['ratio'])}x ({_number(row['low'])} to {_number(row['high'])})"
    return [_number(row["ours"]), _number(row["peer"]), spread]


def tables(results: dict[str, Any]) -> list[Table]:
    games = list(results["games"].values())
    ratios = Table(
        ["Path", "Beside", "Game", "Decisions/s", "Peer's", "Ratio (range)"],
        [
            [*words, game["title"], *_ratio_cells(game["ratios"][row])]
            for row, words in _PATHS.items()
            for game in games
            if row in game["ratios"]
        ],
    )
    figures = Table(
        ["Figure", *(game["title"] for game in games)],
        [
            [words, *(_number(game["figures"].get(key)) for game in games)]
            for key, words in _FIGURES.items()
            if any(key in game["figures"] for game in games)
        ],
    )
    return [table for table in (ratios, figures) if table.rows]


def hardware(results: dict[str, Any]) -> str:
    machine = results["machine"]
    libraries = ", ".join(f"{name} {version}" for name, version in machine["libraries"].items())
    return (
        f"meeplegym {results['version']} on {machine['processor']}, {machine['cores']} cores, "
        f"{machine['system']}; Python {machine['python']}, {libraries}."
    )


def markdown(results: dict[str, Any]) -> str:
    blocks = (markdown_table(*table) for table in tables(results))
    return "\n\n".join([*blocks, hardware(results)]) + "\n"
