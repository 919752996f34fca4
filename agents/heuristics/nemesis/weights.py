"""The player's rules of thumb. A point is one percent of a life."""

CARD = 0.34
"""What spending a card costs."""
STRIDE = 2.7
"""What a step towards the present goal gains."""
DETOUR = 2.0
"""What each card spent on the way to an errand costs."""
HOMEWARD = 1.3
"""Cards counted for each step that an errand leads away from the way out."""
ENCOUNTER = 0.39
"""An encounter, in Adult attacks."""
SURPRISE = 0.48
"""What each card short of a safe hand adds to that."""
NOISY_STEP = 0.66
"""Cards that a room's noise adds to a route, for each noisy number."""
FIRE_STEP = 2.1
DOOR_STEP = 3.1
INTRUDER_STEP = 0.22
"""Cards that a route loses for each point of an intruder's threat."""
PACE = 1.9
"""Useful cards in a round."""
MARGIN = 3.7
"""Rounds kept in hand for getting out."""
OBJECTIVE = 47.0
"""A step of the objective."""
HIDDEN_ROOM = 0.14
"""The share of an errand that each unexplored slot gets, while its room has not been found."""
SHIP = 170.0
"""The engines and the course, to one who depends on them."""
OTHERS_JOB = 0.1
"""The share of an errand that is left when another is nearer to it."""
CURE = 0.6
"""The share of the risk of infection that a cure is worth."""
FIGHT = 2.2
"""Driving an intruder off, in its attacks."""
LINGER = 0.58
"""Passing in combat, in the attacks that it invites."""
LIGHT_WOUND = 1.4
LARVA = 33.0
ADULT = 9.0
"""An attack by each, on a healthy character."""
FIND = 2.8
"""A Search."""
UPKEEP = 0.25
"""Clearing a malfunction, for the square of the number on the ship."""
FIREFIGHTING = 12.0
REST = 2.7
"""Scanning a hand, for each contamination card owned beyond the first."""
MARS = 0.7
"""How likely a course for another world than Earth is to hold."""
IDLE_CARD = 0.22
"""What a card costs when there is nowhere to go."""
HASTE = 35.0
"""What a step gains besides, when there is no time to spare."""
EAGERNESS = 3.6
"""What a step gains besides, towards a way out that is open."""
EXPOSURE = 0.17
"""The chance that the bag makes everyone roll for noise."""
PASSING_THROUGH = 0.27
"""The share of a room's exposure that counts while there are cards to move on."""
UNKNOWN_STEP = 0.68
UNKNOWN_ROOM = 1.3
"""What opening an unexplored room costs: in cards on a route, and in points."""
EASE = 1.1
"""How easy an objective must look to be pursued in full."""
FINDING = 0.12
"""The chance of finding a given room in a whole game."""
DEMISE = 0.96
"""The chance that a given player dies."""
POD = 85.0
"""An open pod, against 100 for a ship that is ready."""
POD_SEARCH = 5.3
"""An unexplored slot, while pods are open and no evacuation section is known."""
HATCH = 14.0
"""Unlocking a pod."""
GENERATOR = 8.7
"""Repairing the room whose malfunction can start self-destruct."""
SHOT = 0.24
"""A round of ammo."""
BLOCKER = 18.0
"""Clearing the goal of an intruder."""
STORMING = 0.54
"""The share of a room's threat that counts for one who enters it armed."""
BARRICADE = 1.9
"""Closing a door on an intruder."""
SICKBAY = 0.89
"""A visit to a room that heals, in light wounds."""
REARM = 5.5
"""A visit to a room that reloads, without ammo."""
CAMP = 0.69
"""Each step away from the Hibernatorium's doorstep, while waiting for it to open."""
WAKE = 1.6
"""Rounds before hibernation opens at which the wait ends."""
CRAFTING = 4.1
"""Two ingredients."""
ONE_WOUND = 0.73
TWO_WOUNDS = 1.9
THREE_WOUNDS = 5.0
"""How much worse an attack is with so many serious wounds."""
