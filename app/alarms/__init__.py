"""The alarm rules and their states. Time is passed in, and nothing here does input or output."""
