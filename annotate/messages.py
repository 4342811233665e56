"""The web application's messages, from the catalogue in locale/."""

from pathlib import Path

from inference.messages import Translator

tr = Translator(Path(__file__).parent)
