"""Geometry and bookkeeping in belt coordinates."""
