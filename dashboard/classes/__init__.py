"""A class: students' phones follow a presenter, and vote. The presenter's half is stage/classes/."""
