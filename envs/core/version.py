"""The version that stored files record."""

from importlib import metadata

VERSION = metadata.version("meeplegym")
