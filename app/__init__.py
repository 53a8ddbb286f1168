"""The station, free of Qt."""
