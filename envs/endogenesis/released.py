"""What the default observation, actions and `state()` are made of. Nothing is added here."""

from meeplegym.envs.core.released import Released

RELEASED = Released(
    enums={
        "Aim": """
            nobody one_enemy up_to_two_enemies up_to_three_enemies one_opponent one_monster
            all_enemies all_opponents all_monsters all_players all_friends attacker killer
            player_with_most_health player_with_least_health player_with_most_prisms
            player_with_fewest_prisms player_with_most_cards player_with_fewest_cards
        """,
        "Attack": "nothing skill wonder monster prism unanswerable",
        "Mode": "standard tactical chaos_royale",
        "MonsterSkill": "active reaction initiative death_cry",
        "Op": """
            - set_aside build turn equip_slot keep_wonder discard mode target attach react
            react_wonder fuel replace recover refresh exhaust peek prism_window opening_deal
            next_builder begin_play draw_phase preparation next_turn clean_up monster_turn
            end_monster_turn ability monster_skill attack use_reaction use_wonder monster_reacts
            script end_battle deaths reveal
        """,
        "Phase": "opening customising draw preparation player_turns monster_turns",
        "Role": "user response benefit event",
        "SkillType": "cosmic organic mythic pyro entropy",
        "Trait": "damage marked_damage several_targets defence heal gain disruption stuns marks",
    },
    records={
        "State": """
            round:i16 phase:i8 first:i8 active:i8 turns_taken:i8 alive:i16 present:i8 unbuilt:i8
            died:i8 took_prism:i8 health:i8[8] max_health:i8[8] killers:i8[8] monsters:i8[3]
            open_slots:i8 newcomers:i16 revealing:bool distortion:i8 pot:i16 classes_left:i16
            monsters_killed:i16 turn:Turn players:Player[5] battle:Battle deck:i8[200]
            discards:i8[200] boxed:i8[48] passed_over:i16 wonder_deck:i8[48] wonder_discards:i64
            chaos_deck:i8[120] chaos_discards:i8[120] early_left:i8 spared:i8 spared_now:i8
            tallies:Tally[5] before:Snapshot[5] frames:Frame[96]
        """,
        "Turn": """
            wonders_used:i64 stunned:i16 marked:i16 reacted:i16 actions:i8 fought:bool
            reshuffled:bool chaos_reshuffled:bool equips:i8[4] energy:i8[5] exhausted:i8[5]
            skills_used:i8[5] triggered:i8[5]
        """,
        "Player": """
            wonders:i64 shown_wonders:i64 rejected_wonders:i64 shards:i16 prisms:i8 class_:i8
            filled:i8 face_down:i8 misses_turn:bool slots:Slot[4] hand:i8[21] shown:i8[21]
            aside:i8[8]
        """,
        "Slot": "card:i8 shards:i8 wonder:i8 seen_by:i8",
        "Battle": """
            attack:i8 user:i8 card:i8 slot:i8 mode:i8 true_strike:bool move:Move targets:i16
            negated:i16 stunning:i16 marking:i16 defence:i8[8] hit:i8[8] dealt:i8[8] stopped:i8[8]
            responses:Response[10]
        """,
        "Move": "aim:i8 script:i16",
        "Response": "source:i8 slot:i8 reflects:bool damage:i8[8]",
        "Tally": "monster_kills:i16 player_kills:i16 deaths:i16",
        "Snapshot": "player:Player max_health:i8",
        "Frame": "op:i8 seat:i8 count:i8 card:i8 slot:i8 role:i8 targets:i16 node:i16",
    },
)
