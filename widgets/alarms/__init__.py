"""Alarms: the banner on every screen, the sound, and the list with its journal."""
