"""Tell who wrote a text from graphs of its grammar."""

__version__ = "0.1.0"
