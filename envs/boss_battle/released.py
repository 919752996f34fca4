"""What the default observation, actions and `state()` are made of. Nothing is added here."""

from meeplegym.envs.core.released import Released

RELEASED = Released(
    enums={
        "Op": """
            cancelled leave_out boss_draw mulligan next_hero turn pay_discard pay_bump place rest
            rest_discard rest_token order react target shift may mode draw discard recover
            pay_penalty draft round heroes_draw next_turn end_rest resolution_phase next_pick pick
            resolving countdown_phase countdown markers hero_marker last_window end_check settle
            penalty window poll ability effect paid end_instant placed resolve hit pierce instant
            happened
        """,
        "Phase": "draw placement resolution countdown",
        "Rest": "discard draw heal remove_token",
        "Side": "hero boss",
        "Trait": "resolution field minion active swords hearts double speed health",
        "Trigger": """
            ongoing when_placed when_resolved when_destroyed when_bumped when_damaged round_start
            countdown_start level_up card_placed rested before_resolve damage_incoming
            card_destroyed hero_weakened instant_played free_window
        """,
        "Verb": """
            - when may choose prevent cancel recover gain_power damage pierce redirect heal
            lose_health draw discard damage_card repair destroy buff_strength buff_speed bump
            advance shift_lane return_to_hand activate add_token remove_token spawn
        """,
    },
    records={
        "State": """
            phase:i8 round:i8 markers:i8[2] levels:i8[2] power:i8 open_decks:i8 turns:i8 picks:i8
            triggered:i8 any_bumped:bool last_serial:i16 penalties:i16 cards:i32 tokens:i32
            with_health:i32 watchers:i32 stats:i8 watches:i64 queue:Queued[18] players:Player[4]
            frames:Frame[96]
        """,
        "Queued": """
            card:i16 serial:i16 owner:i8 damage:i8 strength_buff:i8 speed_buff:i8 activated:bool
            resolved:bool bumped:bool fired:i8[17]
        """,
        "Player": """
            answers:i64 watches:i64 stats:i8 character:i8 health:i16 max_health:i16 acted:bool
            rested:bool instants:i8 buried:i8 hand:i16[16] shown:i16[16] playing:i16[24]
            specials:Special[6] drafted:i16[5] revealed:i16[15] decks:i16[4,40] discards:i16[120]
            damage_dealt:i16 cards_placed:i16 rests:i16 times_weakened:i16
        """,
        "Special": "card:i16 uses:i8 fired:i8[17]",
        "Frame": """
            op:i8 seat:i8 depth:i8 event:i8 lane:i8 amount:i8 card:i16 serial:i16 node:i16 among:i32
        """,
    },
)
