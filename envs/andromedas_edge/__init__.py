"""Andromeda's Edge, with the Genesis expansion and the Unity solo opponent."""
