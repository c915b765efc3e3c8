"""Practice and the mock exam. The server remembers nothing: each request brings the address and the student's work."""
