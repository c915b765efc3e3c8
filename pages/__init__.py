"""The demos: one package a topic, one module a demo, written with `pages.kit`."""
