"""The player's rules of thumb, tuned by self-play. A point is about one percent of a life."""

CARD = 0.13
"""What spending a card costs."""
STRIDE = 1.6
"""What a step towards the present goal gains."""
DETOUR = 2.6
"""What each card spent on the way to an errand costs."""
HOMEWARD = 0.72
"""Cards counted for each step that an errand leads away from the way out."""
ENCOUNTER = 0.26
"""An encounter, in Adult attacks."""
SURPRISE = 0.23
"""What each card short of a safe hand adds to that."""
NOISY_STEP = 0.35
"""Cards that a room's noise adds to a route, for each noisy number."""
FIRE_STEP = 4.2
DOOR_STEP = 3.5
INTRUDER_STEP = 0.14
"""Cards that a route loses for each point of an intruder's threat."""
PACE = 3.3
"""Useful cards in a round."""
MARGIN = 5.9
"""Rounds kept in hand for getting out."""
OBJECTIVE = 63.0
"""A step of the objective."""
HIDDEN_ROOM = 0.2
"""The share of an errand that each unexplored slot gets, while its room has not been found."""
SHIP = 140.0
"""The engines and the course, to one who depends on them."""
OTHERS_JOB = 0.074
"""The share of an errand that is left when another is nearer to it."""
CURE = 0.48
"""The share of the risk of infection that a cure is worth."""
FIGHT = 1.8
"""Driving an intruder off, in its attacks."""
LINGER = 0.52
"""Passing in combat, in the attacks that it invites."""
LIGHT_WOUND = 0.63
LARVA = 22.0
ADULT = 9.0
"""An attack by each, on a healthy character."""
FIND = 1.5
"""A Search."""
UPKEEP = 0.28
"""Clearing a malfunction, for the square of the number on the ship."""
FIREFIGHTING = 11.0
REST = 5.4
"""Scanning a hand, for each contamination card owned beyond the first."""
MARS = 0.9
"""How likely a course for another world than Earth is to hold."""
IDLE_CARD = 0.23
"""What a card costs when there is nowhere to go."""
HASTE = 24.0
"""What a step gains besides, when there is no time to spare."""
EAGERNESS = 6.0
"""What a step gains besides, towards a way out that is open."""
EXPOSURE = 0.21
"""The chance that the bag makes everyone roll for noise."""
PASSING_THROUGH = 0.18
"""The share of a room's exposure that counts while there are cards to move on."""
UNKNOWN_STEP = 0.62
UNKNOWN_ROOM = 1.1
"""What opening an unexplored room costs: in cards on a route, and in points."""
EASE = 0.18
"""How easy an objective must look to be pursued in full."""
FINDING = 0.35
"""The chance of finding a given room in a whole game."""
DEMISE = 0.5
"""The chance that a given player dies."""
POD = 87.0
"""An open pod, against 100 for a ship that is ready."""
POD_SEARCH = 4.7
"""An unexplored slot, while pods are open and no evacuation section is known."""
HATCH = 27.0
"""Unlocking a pod."""
GENERATOR = 12.0
"""Repairing the room whose malfunction can start self-destruct."""
SHOT = 0.3
"""A round of ammo."""
BLOCKER = 25.0
"""Clearing the goal of an intruder."""
STORMING = 0.53
"""The share of a room's threat that counts for one who enters it armed."""
BARRICADE = 2.1
"""Closing a door on an intruder."""
SICKBAY = 0.63
"""A visit to a room that heals, in light wounds."""
REARM = 7.2
"""A visit to a room that reloads, without ammo."""
CAMP = 1.1
"""Each step away from the Hibernatorium's doorstep, while waiting for it to open."""
WAKE = 1.2
"""Rounds before hibernation opens at which the wait ends."""
CRAFTING = 4.9
"""Two ingredients."""
ONE_WOUND = 1.0
TWO_WOUNDS = 2.2
THREE_WOUNDS = 5.0
"""How much worse an attack is with so many serious wounds."""
EMPTY_HAND = 2.6
"""What an empty hand adds to an encounter, as a Larva then attacks at once."""
HOARD = 0.019
"""The chance of escaping rich."""
STRANDED = 1.7
"""Cards that a malfunction adds to an errand."""
GRACE = 1.5
"""Rounds of the margin that an errand as vital as the objective may use."""
PATIENCE = 4.0
"""The time left at which the player sleeps even though the course is in doubt."""
