"""Boss Battle: Ash and Bone. Three heroes fight one boss over three lanes of queued cards."""
