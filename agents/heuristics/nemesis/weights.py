"""The player's rules of thumb, tuned by self-play. A point is about one percent of a life."""

# Dangers
ADULT = 9.0
"""An Adult's attack on a healthy character."""
LARVA = 23.0
"""A Larva's."""
LIGHT_WOUND = 2.7
CONTAMINATION = 4.4
ONE_WOUND = 1.8
TWO_WOUNDS = 2.2
THREE_WOUNDS = 11.0
"""How much worse an attack is with so many serious wounds."""
ENCOUNTER = 0.32
"""An encounter, in Adult attacks."""
SURPRISE = 0.32
"""What each card short of a safe hand adds to that."""
UNARMED = 0.076
"""What each missing round of ammo adds."""
EMPTY_HAND = 1.3
"""What an empty hand adds, as a Larva then attacks at once."""
SPENT = 0.52
"""The share that it grows by for each card too few to answer it."""
DRAWN = 0.47
UPROAR = 0.39
"""Rolling Danger, in encounters: for each room of intruders next door, and with none."""
EXPOSURE = 0.3
"""The share of the event phase's noise roll that counts."""
PROWLER = 0.12
"""Waiting next door to intruders, in encounters."""
CROWD = 0.19
"""Each other character who may roll for noise in the room, in encounters."""
LINGER = 0.57
"""Passing in combat, in the attacks that it invites."""
STALEMATE = 0.66
"""What that grows by without ammo."""
TEAM_CAUTION = 0.94
"""How much dangers count in co-op."""
ECLOSION = 0.19
"""The chance that a Larva kills before the end."""
DOUBT = 0.17
"""The chance that a rival has set a course for another world than Earth."""

# Moving
CARD = 0.064
HASTY_CARD = 0.17
IDLE_CARD = 0.12
"""Spending a card: as a rule, for each point of haste, and with nowhere to go."""
STRIDE = 1.1
"""A step towards the goal."""
HASTE = 28.0
"""What it gains besides when there is no time to spare."""
SLACK = 1.9
"""How quickly that fades with spare rounds."""
DILIGENCE = 2.1
TEAM_HASTE = 2.1
CHART_HASTE = 1.7
EAGERNESS = 4.9
"""What it gains besides towards a duty; more in a team and for the chart; and towards a way out."""
FLIGHT = 1.0
SIDESTEP = 0.49
BACKSTEP = 0.48
"""The share of that gain for a step out of combat, by another way, and lost by a step back."""
WANDER = 0.29
"""A step off the route."""
RETURN = 0.21
"""Fleeing from the goal, in the attacks that must be faced again."""
COMPANY = 0.27
"""Joining another character."""
UNKNOWN_ROOM = 0.37
"""Opening an unexplored room."""
PASSING_THROUGH = 0.4
"""The share of a room's exposure that counts while there are cards to move on."""
STORMING = 0.52
"""The share of a room's threat that counts for one who enters it armed."""
CAMP = 2.4
"""Each step away from the Hibernatorium's doorstep, while waiting for it to open."""
NOISE_AHEAD = 2.7
NOISE_NEAR = 0.47
"""Placing noise on the route, and where others will meet it, in numbers of the die."""
OPENING = 1.9
BARRICADE = 1.2
REARGUARD = 0.33
"""Opening a door on the route; closing one on an intruder, to stay and to move on."""

# Routes, in cards
TOLL = 1.6
"""A step."""
NOISY_STEP = 1.3
UNKNOWN_STEP = 0.41
FIRE_STEP = 2.8
DOOR_STEP = 2.4
INTRUDER_STEP = 0.039
"""What a noisy number, an unexplored room, fire, a door and a point of threat add to it."""
STRANDED = 1.9
"""What a malfunction adds to an errand."""
BESIEGED = 4.4
"""What an intruder adds to a way out."""
HOMEWARD = 0.54
"""Each step that an errand leads away from the way out."""
STEP = 1.8
"""A step of the way home."""
PACE = 3.3
"""Useful cards in a round."""
DETOUR = 3.9
"""What each card on the way to an errand costs, in points."""

# Time, in rounds
MARGIN = 6.0
COUNTDOWN_MARGIN = 4.1
LAST_CALL = 0.7
"""Kept in hand for getting out: as a rule, under self-destruct, and for a duty."""
CHART_CALL = 0.37
"""The same for one who must explore every room alone."""
GRACE = 0.71
"""What an errand as great as the objective may use of the margin."""
WAKE = 0.67
"""The wait ends so long before hibernation opens."""
CHORE = 0.49
SEARCH_CHORE = 1.5
CHART_CHORE = 0.22
HOARD_CHORE = 0.68
"""A job; and in jobs, finding a room, exploring one and gathering an item."""
COUNTDOWN = 1.7
"""The jobs for each character that fit in the self-destruct countdown."""
PATIENCE = 6.44
"""At this time it sleeps even though the course is in doubt."""
OVERDUE = 6.64
"""From this time it trusts nobody else with the ship."""
TEAM_TIME = 7.33
"""Until this time it stays aboard to back up a crewmate's job."""
LAST_WRECK = 5.48
FIRST_SLEEPER = 6.61
"""By this time it starts self-destruct, ready or not: in a team, and among rivals."""

# Objectives
OBJECTIVE = 190.0
"""A step of the objective."""
EASE = 0.02
HOPE = 0.0005
"""How easy an objective must look to be pursued in full, and at all."""
FINDING = 0.25
"""The chance of finding a given room in a whole game."""
MARS = 0.8
DEMISE = 1.0
SOLITUDE = 0.75
WRECK = 1.0
NEST = 1.4
CHART = 0.2
HOARD = 1.3
EGG = 0.35
CARCASS = 0.39
STUDIES = 0.12
DELIVERY = 0.45
"""How easy each kind of goal looks, beside 0.95 for reaching Earth."""
HIDDEN_ROOM = 0.12
CHARTING = 0.51
RUMMAGE = 0.14
HOARDING = 0.21
RAZING = 0.19
HUNT = 0.35
TROPHY = 0.22
"""In steps of the objective: opening a room in a search or for the chart, a room with items, an
item, an egg, an intruder's room and its carcass."""
STRAGGLER = 0.11
OUTSKIRTS = 0.019
"""What a room gains for the chart if it would be left behind, and for each step from the way
out."""
CLUSTER = 0.098
"""The share that a room gains in a search for each unexplored neighbour."""
LONG_SHOT = 0.21
"""The share of a lesser errand that each unexplored room gets, until its room is found."""
LOAD = 3.5
"""The moves that a job adds to a character's distance from the next."""
BEARER = 9.5
"""The same for bearing what must be carried home."""
BACKUP = 0.24
OTHERS_JOB = 0.079
"""The share that is left of a crewmate's job, and of work on the ship that another is nearer to."""

# The ship and the way out
SHIP = 230.0
"""The engines and the course, to one who depends on them."""
COURSE = 3.1
"""The course's share of that."""
ON_COURSE = 0.8
"""The chance of a right course that is good enough."""
SHIP_DUTY = 0.48
"""The share of the ship's worth from which work on it is a duty."""
DERELICT = 0.2
"""So it is if the engines are less likely than this to work."""
ENGINE_LOOK = 0.33
ENGINES_LOOK = 0.13
"""The share that looking at one engine and at all is worth."""
SABOTAGE = 80.0
"""Failed engines, to one who wants the sleepers dead."""
POD = 100.0
"""An open pod, against 100 for a ship that is ready."""
SHIP_RISK = 86.0
FIRE_RISK = 2.7
WAIT = 4.2
WALK = 2.9
"""What a way out loses: for an unready ship, each fire, each round of waiting and each card of
the way."""
UNREADY = 0.33
"""A team abandons a ship that is less likely than this to get home."""
HEALTHY = 0.22
"""The risk of infection under which a crewmate who has left counts as safe."""
POD_SEARCH = 9.1
"""An unexplored room, while pods are open and no evacuation section is known."""
HATCH = 17.0
HATCH_NEEDED = 19.0
"""Unlocking a pod, and what that gains besides if only a pod will do."""
GENERATOR = 13.0
"""Repairing the room whose malfunction can start self-destruct."""
EXIT_REPAIR = 7.9
"""Repairing the way out before it is needed."""
UPKEEP = 0.085
"""Clearing a malfunction, for the square of the number on the ship."""
BREAKDOWN = 3.3
"""What each adds once the markers run short."""
MAINTENANCE = 0.32
"""The share of that for going to the malfunction."""
STEWARD = 0.89
"""How much more fires and malfunctions count without rivals."""
FIRE_STAY = 9.0
"""What an errand loses in a burning room."""
FIREFIGHTING = 3.0
BLAZE = 3.1
INFERNO = 0.65
"""Putting out a fire, and what the number of fires and its square add."""
FIRE_CONTROL = 0.39
EXTINGUISHER = 0.43
"""The share of that for going to a room that does it, and to the fire."""

# Fights
FIGHT = 0.32
"""Driving an intruder off, in its attacks."""
BLOCKER = 52.0
"""Clearing the goal of an intruder."""
SHOT = 0.43
EGG_SHOT = 1.9
"""A round of ammo, at an intruder and at eggs."""
SOFTENING = 0.031
CROSSFIRE = 0.068
"""The share of a failed volley that still counts, alone and in company."""
BURST = 0.56
MELEE_WOUND = 3.3
"""A missed melee attack, in light wounds."""
THROW = 0.47
REPULSE = 0.71
MANOEUVRE = 0.78
"""The share of an intruder's worth that counts next door, if it only retreats, and if it only
pauses."""
ARSON = 7.0

# Care
SICKBAY = 1.1
BLEEDING = 2.5
"""A visit to a room that heals, for each serious wound; and stopping a bleeding one."""
CURE = 0.14
"""The share of the risk of infection that a visit to a cure is worth."""
PURGE = 52.0
DRESS = 3.7
HEAL = 3.4
SOOTHE = 1.1
WASH = 3.8
DISINFECT = 6.3
AID = 5.0
"""Each treatment, the last for each serious wound of a crewmate."""
REST = 13.0
SCAN = 8.1
"""Scanning a card in hand gains the first for each contamination card owned, and costs the
second."""
STRETCHER = 4.0
REVIVAL = 11.0
"""Picking up a crewmate's corpse, and taking it to be revived."""

# Items
FIND = 2.7
"""A Search."""
CRAFTING = 8.2
"""Two ingredients."""
QUEST = 1.2
"""The share of a quest item's worth that a visit to its room has."""
QUEST_PRICE = 5.2
CONSUMED = 0.097
"""The share of an item's worth that using it up costs."""
SPARE = 0.71
"""How much each copy lowers the worth of the next."""
BARGAIN = 0.6
HAGGLE = 1.1
"""The least gain for which it accepts an offer, and makes one."""
COURIER = 3.4
"""Handing an object on, for each serious wound that its new bearer has less."""
DRESSING = 3.5
HEALING = 0.81
SALVE = 1.1
ANTIDOTE = 5.4
CHARGE = 2.6
KEY = 8.3
FOAM = 2.4
WEAPON = 2.6
ARMOR = 14.0
SCANNER = 1.4
ATTACHMENT = 2.8
"""Owning an item of each kind, before the owner's need of it."""
REARM = 5.8
AMMO = 1.3
TOP_UP = 0.41
EMPTY_GUN = 0.39
"""A visit to a room that reloads; a round for a low and a loaded gun; the share of a threat
that loading answers."""

# Cards
DRAW = 0.11
DRAW_IN_COMBAT = 0.19
"""What a drawn card gains beyond its price."""
DEAD_CARD = 2.1
"""Being rid of contamination in hand."""
DIGGING = 5.6
"""While a card is awaited, those worth less than this are discarded."""
SIFTING = 2.8
"""The same while it gathers items."""
KEEP_REPAIR = 2.3
KEEP_DOOR = 0.85
KEEP_TACTIC = 2.1
KEEP_TRICK = 3.5
KEEP_SEARCH = 6.5
KEEP_REST = 0.35
KEEP_REACTION = 6.2
"""Keeping a card of each kind when paying."""
DRAFT_SHOT = 1.0
DRAFT_AMMO = 1.1
DRAFT_MOVE = 0.78
DRAFT_REPAIR = 0.62
"""What a character is drafted for."""
SCOUTING = 3.4
WEAKNESS = 7.3
IDLE_SIGNAL = 2.4
"""Looking at a room in a search; a weakness and a signal that no objective asks for yet."""
COUNTER = 1.0
"""A counter of a pack's own cards."""
