"""The screen on which a site labels its own pictures and improves its models."""
