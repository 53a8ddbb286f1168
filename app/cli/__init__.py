"""The commands; the only place that wires things together."""
