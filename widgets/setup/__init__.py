"""The installer's wizard."""
