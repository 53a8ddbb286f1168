"""The threads that run a camera, and the set-up logic."""
