"""Writes a pack and the options into the content record."""

from meeplegym.envs.core.bits import set_of
from meeplegym.envs.core.packs.pack import Pack
from meeplegym.envs.core.packs.schema import Row
from meeplegym.envs.core.packs.source import PackError
from meeplegym.envs.core.packs.store import store, store_script
from meeplegym.envs.core.packs.vocabulary import Script
from meeplegym.envs.endogenesis import names, tables
from meeplegym.envs.endogenesis.content import (
    ChaosKind,
    Content,
    Knowledge,
    MonsterSkill,
    Move,
    Power,
)
from meeplegym.envs.endogenesis.names import LEVELS, Mode, Timing
from meeplegym.envs.endogenesis.options import DIFFICULTIES, EndogenesisOptions
from meeplegym.envs.endogenesis.profiles import describe
from meeplegym.envs.endogenesis.tables import ModalCard, SkillRow
from meeplegym.envs.endogenesis.validation import aim_of
from meeplegym.envs.endogenesis.vocabulary import Aim, Verb


def fill(content: Content, pack: Pack, options: EndogenesisOptions) -> None:
    content.effects.add()
    _settings(content, pack.settings, options)
    _knowledge(content, pack)
    _wonders_and_classes(content, pack)
    _chaos(content, pack)


def _settings(
    content: Content, settings: tables.EndogenesisSettings, options: EndogenesisOptions
) -> None:
    store(content, content, settings)
    content.mode = Mode[options.mode.upper()]
    content.difficulty = DIFFICULTIES.index(options.difficulty)
    if content.mode == Mode.TACTICAL:
        content.round_limit, content.rotate_first_player = names.TIERS, True
        content.wonder_health = set_of(settings.tactical.wonder_health)
    if content.royale:
        content.round_limit = settings.chaos_royale.round_limit
    if options.difficulty == "easy":
        content.opening_deal = settings.chaos_royale.easy_deal
    if options.difficulty == "hard":
        content.opening_deal = settings.chaos_royale.hard_deal
        content.burn = settings.chaos_royale.hard_burn


def _in_play(content: Content, row: ModalCard) -> bool:
    return content.mode in row.modes and not row.removed


def _stored(content: Content, row: Row, script: Script) -> int:
    """The `target` word is kept beside a script, not in it."""
    try:
        return store_script(content, Script([c for c in script.calls if c.verb != Verb.TARGET]))
    except OverflowError:
        raise PackError([row.problem("", "the pack's scripts are too long in all")]) from None


def _move(content: Content, move: Move, row: Row, script: Script, otherwise: Aim) -> None:
    move.aim, move.script = aim_of(script, otherwise), _stored(content, row, script)


def _played_at(timing: Timing) -> Aim:
    return Aim.ATTACKER if timing == Timing.REACTION else Aim.NOBODY


def _knowledge(content: Content, pack: Pack) -> None:
    content.skill_count = len(pack[tables.SKILLS])
    seats = range(content.seats)
    for card, row in enumerate(tables.knowledge_rows(pack)):
        data = content.cards.add()
        store(content, data, row)
        if isinstance(row, SkillRow):
            _skill(content, card, data, row)
            data.fuel_for = content.players
            data.equippable_by = sum(content.allows(tables.SKILLS, card, s) << s for s in seats)
        else:
            artifact = card - content.skill_count
            data.fuel_for = sum(content.allows(tables.ARTIFACTS, artifact, s) << s for s in seats)
        if _in_play(content, row) and not (data.glyph and content.mode == Mode.TACTICAL):
            for _ in range(row.copies):
                content.knowledge_deck.push(card)


def _skill(content: Content, card: int, data: Knowledge, row: SkillRow) -> None:
    data.skill, data.reaction = True, row.timing == Timing.REACTION
    scripts = [script for script in (row.effect, row.or_effect) if script]
    data.modes_of_use = len(scripts)
    for mode, script in enumerate(scripts):
        _move(content, data.moves[mode], row, script, _played_at(row.timing))
    for level in range(LEVELS):
        x, y, z = (v[min(level, len(v) - 1)] if v else 0 for v in (row.x, row.y, row.z))
        data.x[level], data.y[level], data.z[level] = x, y, z
        for mode, script in enumerate(scripts):
            describe(content.profiles[card][level][mode], script, {Verb.X: x, Verb.Y: y, Verb.Z: z})


def _power(content: Content, power: Power, row: tables.Lasting) -> None:
    for call in row.ongoing.calls:
        setattr(power, call.word.name, call["amount"] if call.word.parameters else True)
        if "minimum" in call.given:
            setattr(power, "minimum", call["minimum"])  # noqa: B010
    power.on_skill_used = _stored(content, row, row.on_skill_used)
    if isinstance(row, tables.Ruling):
        power.on_kill = _stored(content, row, row.on_kill)
        _move(content, power.turn_start, row, row.turn_start, Aim.NOBODY)
        _move(content, power.turn_end, row, row.turn_end, Aim.NOBODY)


def _wonders_and_classes(content: Content, pack: Pack) -> None:
    for number, wonder_row in enumerate(pack[tables.WONDERS]):
        wonder = content.wonders.add()
        store(content, wonder, wonder_row)
        wonder.reaction = wonder_row.timing == Timing.REACTION
        _move(content, wonder.move, wonder_row, wonder_row.effect, _played_at(wonder_row.timing))
        _power(content, wonder.power, wonder_row)
        describe(wonder.profile, wonder_row.effect or wonder_row.on_skill_used)
        content.wonder_set |= _in_play(content, wonder_row) << number
    for number, class_row in enumerate(pack[tables.CLASSES]):
        data = content.classes.add()
        store(content, data, class_row)
        _power(content, data.power, class_row)
        if content.mode != Mode.TACTICAL:
            content.class_set |= _in_play(content, class_row) << number


def _monster(content: Content, row: tables.MonsterRow) -> None:
    monster = content.monsters.add()
    store(content, monster, row)
    for skill in MonsterSkill:
        script = getattr(row, skill.name.lower())
        aim = Aim.ATTACKER if skill == MonsterSkill.REACTION else Aim.ALL_PLAYERS
        _move(content, monster.skills[skill], row, script, aim)
        describe(monster.profiles[skill], script)


def _chaos(content: Content, pack: Pack) -> None:
    for card, row in enumerate(tables.chaos_rows(pack)):
        data = content.chaos.add()
        if isinstance(row, tables.MonsterRow):
            data.kind, data.row, data.early = ChaosKind.MONSTER, card, not row.legendary
            _monster(content, row)
        elif isinstance(row, tables.EventRow):
            data.kind, data.row = ChaosKind.EVENT, card - len(content.monsters)
            data.early = row.early
            _move(content, data.on_reveal, row, row.effect, Aim.ALL_PLAYERS)
        else:
            data.kind, data.row = ChaosKind.DISTORTION, len(content.distortions)
            distortion = content.distortions.add()
            distortion.ending = row.ending
            _power(content, distortion.power, row)
            _move(content, data.on_reveal, row, row.on_reveal, Aim.ALL_PLAYERS)
        tactical = content.mode == Mode.TACTICAL
        if _in_play(content, row) and (data.kind == ChaosKind.MONSTER or not tactical):
            for _ in range(row.copies):
                content.chaos_deck.push(card)
                content.monster_count += data.kind == ChaosKind.MONSTER
