"""Measures a model bundle on labelled pictures, without torch."""
