"""The player's rules of thumb. A point is one percent of a life."""

CARD = 1.2
"""What spending a card costs."""
STRIDE = 6.0
"""What a step towards the present goal gains."""
DETOUR = 1.5
"""What each card spent on the way to an errand costs."""
HOMEWARD = 1.2
"""Cards counted for each step that an errand leads away from the way out."""
ENCOUNTER = 1.5
"""An encounter, in Adult attacks."""
SURPRISE = 0.3
"""What each card short of a safe hand adds to that."""
NOISY_STEP = 0.6
"""Cards that a room's noise adds to a route, for each noisy number."""
FIRE_STEP = 1.5
DOOR_STEP = 3.0
INTRUDER_STEP = 0.8
"""Cards that a route loses for each point of an intruder's threat."""
PACE = 3.6
"""Useful cards in a round."""
MARGIN = 2.0
"""Rounds kept in hand for getting out."""
OBJECTIVE = 45.0
"""A step of the objective."""
HIDDEN_ROOM = 14.0
"""An unexplored slot, while a room that is needed has not been found."""
SHIP = 110.0
"""The engines and the course, to one who depends on them."""
OTHERS_JOB = 0.15
"""The share of an errand that is left when another is nearer to it."""
CURE = 0.8
"""The share of the risk of infection that a cure is worth."""
FIGHT = 1.4
"""Driving an intruder off, in its attacks."""
LINGER = 0.8
"""Passing in combat, in the attacks that it invites."""
LIGHT_WOUND = 3.0
LARVA = 22.0
ADULT = 9.0
"""An attack by each, on a healthy character."""
FIND = 4.0
"""A Search."""
UPKEEP = 0.3
"""Clearing a malfunction, for the square of the number on the ship."""
FIREFIGHTING = 7.0
REST = 1.0
"""Scanning a hand, for each contamination card owned beyond the first."""
MARS = 0.7
"""How likely a course for another world than Earth is to hold."""
