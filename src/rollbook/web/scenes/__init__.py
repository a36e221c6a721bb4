"""A scene's page."""
