"""What the default observation, actions and `state()` are made of. Nothing is added here."""

from meeplegym.envs.core.released import Released

RELEASED = Released(
    enums={
        "Belief": "unknown working damaged",
        "Colour": "red yellow green white none",
        "End": "jump evacuated crew_dead self_destruct fire malfunction",
        "Face": "blank small medium hit double",
        "Fate": """
            alive attack melee fire bleeding mishap larva airlock jump explosion engines destination
            contamination
        """,
        "Goal": """
            - signal ship_reaches ship_destroyed nest_destroyed queen_dead all_explored
            sole_survivor others_survive player_dies carry deliver escape_with_items weakness
            weaknesses
        """,
        "Hatch": "absent locked unlocked launched",
        "Kind": "larva creeper adult breeder queen blank",
        "Mark": """
            explored fire malfunction items noise closed_doors you others intruders objects distance
        """,
        "Mate": """
            active waiting asleep escaped dead first_player turn passed hand deck light_wounds
            wounds dressed larva slimed signal contamination infected ammo items objects in_combat
            with_you distance saw_coordinates set_course
        """,
        "Op": """
            - draft objective turn pod_turn mode optional aim pay pass_discard exchange
            forced_discard interrupt shield reroll_noise place_noise send consent target reroll
            overcharge keep make_room drop discard_item quest_price ingredient partner give ask
            accept set_engine bury_event doors pod_seat launch remark topic subject detail
            deal_characters round action_done pass end_turn effect apply window enter noise
            noise_result encounter attack defend lure settle event_phase fire_damage event omen
            event_done develop_bag unrest casualties victory
        """,
        "Own": """
            actions_left statements_left action_cards contamination_in_hand contamination_discarded
            free_slots objective_chosen autoloader
        """,
        "Role": "none hibernatorium nest section_a section_b emergency engine_1 engine_2 engine_3",
        "Ship": """
            time can_hibernate self_destruct no_return fires malfunctions nest_eggs queen_dead
            vent_noise airlock airlock_here sleepers coop official
        """,
        "Specimen": "corpse egg carcass",
        "Stage": "idle declared paid resolving",
        "Status": "active waiting asleep escaped dead",
        "Thing": "blue_corpse egg carcass corpse_0 corpse_1 corpse_2 corpse_3 corpse_4",
        "Topic": "engine coordinates room objective infected heading request want distrust agree",
        "Verb": """
            - either optionally when needs room_action remote_action move move_carefully travel
            order escort shoot melee strike repel blast firebomb lure stun search requisition
            pick_up trade craft activate reload attach bind draw rally exchange rush treat dress
            heal_serious heal_light wash cleanse purge disinfect door destroy_door command_doors
            airlock repair sabotage hack put_out_fire start_fire sprinkle set_engine see_engine
            see_engines see_coordinates set_destination see_room see_event see_objective signal
            analyse take_egg self_destruct pod_lock board hibernate manoeuvre spend_ammo
            discard_item discard_actions others_discard reshuffle wound serious_wound contaminate
            slime noise end_turn
        """,
        "Way": """
            noise closed destroyed vents unexplored fire malfunction items others intruders
            noise_beyond
        """,
        "World": "earth mars venus deep_space",
    },
    records={
        "State": """
            frames:Frame[80] seats:i8 round:i8 time:i8 self_destruct:i8 first_player:i8 turn_seat:i8
            actions_left:i8 statements_left:i8 must_pass:bool no_attacks:bool passed:i8 awake:i8
            asleep:i8 deed:Deed attack:Attack bargain:Bargain explored:i64 burning:i64 broken:i64
            crewed:i64 infested:i64 intruded:i64 computers:i64 coloured:i64[5] noise:i64 closed:i64
            destroyed:i64 bag:i64 figures:i64 airlock:i8 working_engines:i8 handled_engines:i8
            coordinates:i8 coordinates_knowers:i8 destination:i8 course_setter:i8 nest_eggs:i8
            eggs:i8 queen_dead:bool objectives_due:bool someone_died:bool ending:bool end_reason:i8
            ship_destroyed:bool arrival:i8 encounters:i16 contamination_left:i8 unscanned:i8
            unscanned_infected:i8 weaknesses:i8[3] revealed:i8 flaws:Traits draft:i32 pods:Pod[4]
            players:Player[5] places:Place[42] place_of:i8[56] intruders:Intruder[40]
            arrivals:i8[40] door_tokens:i8[24] item_decks:ItemDeck[3] found:i16[4] craftable:i8[16]
            events:i16[48] event_discards:i8[48] attacks:i8[48] attack_discards:i8[48]
            wound_deck:i8[40] wound_discards:i8[40]
        """,
        "Frame": "op:i8 seat:i8 node:i16 a:i8 b:i8 c:i8 d:i8 intruders:i64",
        "Deed": "stage:i8 seat:i8 act:i8 row:i8 cost:i8 remote:i8 node:i16 pick:i8",
        "Attack": """
            attacker:i8 target:i8 card:i8 surprise:bool unasked:i8 shielded:i8 ignored:bool
        """,
        "Bargain": "proposer:i8 partner:i8 given_act:i8 given:i8 asked_act:i8 asked:i8",
        "Traits": "amounts:i8[18]",
        "Pod": "hatch:i8 section:i8 crew:i8",
        "Player": """
            character:i8 number:i8 status:i8 fate:i8 place:i8 pod:i8 light_wounds:i8 larva:bool
            slimed:bool signal:bool actions:i8 kills:i8 traits:Traits objectives:i8[2]
            objective_knowers:i8[2] kept:i8 kept_knowers:i8 engine_beliefs:i8[3] stale_engines:i8
            engine_claims:i8[3] world_claims:i8[4] statement:Statement wounds:i8[6] dressed:i8[6]
            quests:i8[4] held:Held[10] hand:i8[74] deck:i8[74] discards:i8[74] inventory:i16[40]
        """,
        "Statement": "made:bool topic:i8 subject:i8 detail:i8",
        "Held": "item:i8 card:i8 thing:i8 ammo:i8 capacity:i8 bundle:i8 autoload:bool",
        "Place": """
            room:i8 token:i8 items:i8 crew:i8 room_knowers:i8 token_knowers:i8 things:i16
            objects:i8[8]
        """,
        "Intruder": "kind:i8 place:i8 injuries:i8",
        "ItemDeck": "cards:i16[64] discards:i16[64] lost:i16[64]",
    },
)
