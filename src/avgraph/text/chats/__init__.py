"""Exported chats: who sent which message."""
