"""The route by which the browser has lessons read, shared and saved."""
