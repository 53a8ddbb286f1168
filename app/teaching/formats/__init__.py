"""Labelled pictures as other tools save them."""
