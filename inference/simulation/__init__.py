"""A rendered conveyor that knows its truth, and the marks drawn on it."""
