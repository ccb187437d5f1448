"""What is kept on disk: race sheets, settings and the store."""
