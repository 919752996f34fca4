"""What the default observation, actions and `state()` are made of. Nothing is added here."""

from meeplegym.envs.core.released import Released

RELEASED = Released(
    enums={
        "Hull": "transport fighter science_vessel heavy_cruiser raider",
        "Kind": "empty nebula planet base quasar vortex nethervoid star shrine swamp",
        "Op": """
            - faction destiny turn free_actions destination recall station activator power react
            energy_drain discount pay pay_one_of gain lose gift tribute redraw trade_card either may
            advance redirect rescore enshrine discover boxed_token buy buy_another bury gain_module
            gain_reserved take_carried top_module flush insert pick_host pick_module market_module
            borrower damage_module infest repair repair_ship build berth upgrade damage_ship
            pick_mover move swap swap_with unlimited_range scatter push claim_moon discarded_moon
            make_room use_moon share_moon discard_moon develop development_card ready disable blight
            recruit collect pick_leader move_leader abduct foresee order_events striker pick_raider
            move_raider commandeer pull_raider warp escalate scrapyard_joins truce withdraw evacuate
            buy_dice after_roll reward operations swamp_die begin start_turn unity_turn command
            limits end_turn next_turn effect window activate_region after_action come_home recalled
            restore_shrine activate mark_module pay_out refill step step_up damage hit shockwave
            score_event end_event strike battle tentacles joined diplomacy prepare roll result
            defeat casualties end_battle
        """,
        "Perk": """
            range dice targeting dice_per_ship targeting_per_ship voyage attack reinforce immunity
            double_operations no_operations hand_limit vault cards_as_credits wild_nanocarbon
            ship_discount module_discount open_fields loose_energy leader_energy build_to_barge
            tolerance foresight recall
        """,
        "Piece": "ship raider leader bonus probe",
        "Power": """
            none energy_drain smuggled_components abduction devastating_strike tentacles freeze
            barrage ionic_disruption hornet_sting hive hop omniscience predictable shadow_warp
        """,
        "Resource": "energy titanium ice nanocarbon credit card any",
        "Timing": """
            own_turn any_turn launch return strike escalation diplomacy preparations after_roll
            defeat raiders_win damage event_scoring own_step rival_step movement
        """,
        "Track": "science industry commerce civilization supremacy",
        "Until": "game_end next_event next_return turn_end battle_end launch_end",
        "Yield": "resources energy cards steps modules ships developments vp repairs damage",
    },
    records={
        "State": """
            turn:i16 last_turn:i16 first:i8 active:i8 drafting:bool under_way:bool returning:bool
            region:i8 struck:bool primed_rows:i8 leaders_placed:i8 words_run:i16 battle:Battle
            players:Player[5] regions:Region[34] kinds:i64[10] open:i64 barred:i64 needs_voyage:i64
            developed:i64 inert:i64 blighted:i64 with_bonus:i64 raided:i64 planet_stack:i64
            newest_planet:i8 moon_supplies:i8[6,18] moon_discards:i8[64] figures:Figure[8]
            raiders:Raider[5] powers:i32 raider_targeting:i8 market:i16[4,3] module_decks:i16[4,56]
            buried:i8[4] fittings:Fitting[224] infestation_roll:i8 tactics_deck:i16[208]
            tactics_discards:i16[208] exotech_deck:i16[48] exotech_discards:i16[48] event_marker:i8
            event_due:bool event_planet:i8 in_event:bool event:i8 events_resolved:i16
            event_deck:EventCard[24] event_discards:i8[24] token_piles:i64[4] pile_seen_by:i8[4]
            supremacy_spaces:i8[3] boxed_supremacy:i64 boxed_upgrades:i64 probe:i8 command:i8
            frames:Frame[144]
        """,
        "Battle": """
            on:bool swamp_ships:i16 rolled:bool decided:bool looted:bool fighters:i8 crewed:i8
            stung:i8 bought:i8[5] rolls:i64[6]
        """,
        "Player": """
            vp:i16 stock:i8[5] tracks:i8[5] enshrined:i8[5] faction:i8 dealt:i64 destinies:i8[2]
            free_actions:i8 marks:i8 stings:i8 battles_won:i16 battles_lost:i16 places:i8[10]
            shield_damage:i8[10] at:i16[40] afloat:i16 regions:i64 hulls:Values[5] upgrades:i8[4]
            set_aside:i64 unlimited:i16 figure:i8 power:i8 leaders:i8 leaders_spent:i8
            leader_regions:i64 developments:i64 habs:i64 modules:ModuleSet damaged:ModuleSet
            infested:ModuleSet activated:ModuleSet borrowed:ModuleSet row_sizes:i8[4]
            reserved:i16[8] moons:i8[7] operations_moon:i8 tokens:i64 hand:i16[40] timings:i32
            in_play:i16[24] perks:i16[24] boosts:Boost[40] hooks:Hook[20] triggers:i32 durations:i8
            scored_track:i8
        """,
        "Values": "range:i8 weapons:i8 shields:i8 targeting:i8 keywords:i16",
        "ModuleSet": "words:i64[4]",
        "Boost": "perk:i8 amount:i8 until:i8",
        "Hook": "node:i16 spent:bool",
        "Region": """
            kind:i8 tile:i8 moon:i8 covered:i8 markers:i8 owner:i8 card:i8 spent:bool leaders:i8[5]
            bonus:i8[5]
        """,
        "Figure": "place:i8 damage:i8",
        "Raider": "card:i8 hornets:i8 modules:i16[8] captives:i8[5]",
        "Fitting": "left:i16 moon:i8 shared:i8",
        "EventCard": "card:i8 seen_by:i8",
        "Frame": "op:i8 seat:i8 region:i8 ship:i8 node:i16 item:i16 subject:i16 among:i64",
    },
)
