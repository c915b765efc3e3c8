"""Cuts the installed Plotly.js down to its scatter traces, much as Plotly's own partial bundles are made.

The Python package has only the full bundle. In it, each module is a function that runs when it is first called by
name. The last module calls the core, which has scatter traces, and then a list of all the optional parts.
"""

import re

_OPTIONAL_PARTS = re.compile(rb"\.register\(\[(?:[\w$]+\(\),){40,}[\w$]+\(\)\]\)")
_WRAPPER = re.compile(rb"var ([\w$]+)=\([\w,]+\)=>\(\)=>")
"""The bundle begins by defining two functions: one that wraps each ES module, and one for each CommonJS module."""


def scatter_only(bundle: bytes) -> bytes:
    es_wrapper, common_wrapper = _WRAPPER.findall(bundle, endpos=10_000)
    # A piece is one CommonJS module, and any ES modules that follow it.
    head, *cut = re.split(rb"var ([\w$]+)(?==%b\()" % re.escape(common_wrapper), bundle)
    pieces = [b"var " + name + rest for name, rest in zip(cut[::2], cut[1::2], strict=True)]
    pieces[-1] = _OPTIONAL_PARTS.sub(b".register([])", pieces[-1])
    homes = {name: i for i, piece in enumerate(pieces) for name in _names_before(b"=%b(" % es_wrapper, piece)}
    homes |= {name: i for i, name in enumerate(cut[::2])}

    kept, found = set[int](), {len(pieces) - 1}
    while found:
        kept |= found
        found = {homes[name] for i in found for name in _names_before(b"()", pieces[i]) if name in homes} - kept
    return head + b"".join(pieces[i] for i in sorted(kept))


def _names_before(text: bytes, code: bytes) -> set[bytes]:
    """The code is searched backwards, which is many times quicker than trying each letter as the start of a name."""
    return {name[::-1] for name in re.findall(re.escape(text[::-1]) + rb"([\w$]+)", code[::-1])}
