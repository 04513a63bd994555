"""Users' files, in any layout, become documents."""
