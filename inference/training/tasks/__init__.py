"""For each model: its network, targets and loss."""
