"""Pictures in, facts out: no Qt, no SQL, no threads."""
