"""Practice and the mock exam."""
