"""Makers of training pictures, from real material and drawn marks."""
