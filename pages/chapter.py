"""Every topic in lecture order. Each package here but the kit declares one, as TOPIC."""

import importlib
import pkgutil

import pages
from pages.kit import Demo, Topic

_PACKAGES = [module.name for module in pkgutil.iter_modules(pages.__path__) if module.ispkg and module.name != "kit"]

TOPICS: list[Topic] = sorted(
    (importlib.import_module(f"pages.{name}").TOPIC for name in _PACKAGES), key=lambda t: t.number
)
DEMOS: dict[str, Demo] = {demo.id: demo for topic in TOPICS for demo in topic.demos}
TOPIC_OF: dict[str, Topic] = {demo.id: topic for topic in TOPICS for demo in topic.demos}
