"""The prml-explorer command."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pages.course.lessons.reading import Lesson

HERE = Path(__file__).resolve().parent
USAGE = """\
prml-explorer [STREAMLIT OPTIONS]   serve the app, on 127.0.0.1 unless --server.address says otherwise
       prml-explorer export DIR            write the offline copy, with the ready lectures; --lesson FILE adds your own"""


def main() -> None:
    # Installed, the three folders lie under one package, and they import each other by their plain names.
    sys.path.insert(0, str(HERE.parent))
    arguments = sys.argv[1:]
    if arguments[:1] == ["export"]:
        export(arguments[1:])
    elif arguments and (arguments[0] in ("-h", "--help") or not arguments[0].startswith("-")):
        print(f"usage: {USAGE}\n\nFor Streamlit's options, run: streamlit run --help")
        sys.exit(0 if arguments[0].startswith("-") else f"prml-explorer: there is no command {arguments[0]!r}")
    else:
        from streamlit.web.cli import main as streamlit

        streamlit(["run", str(HERE / "app.py"), *with_address(arguments)], prog_name="streamlit")


def with_address(options: list[str]) -> list[str]:
    """Left to itself, Streamlit listens on every network that the machine is on."""
    given = "STREAMLIT_SERVER_ADDRESS" in os.environ or any(o.partition("=")[0] == "--server.address" for o in options)
    return options if given else ["--server.address", "127.0.0.1", *options]


def export(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "prml-explorer export", description="Write a copy of every demo that needs no server."
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument(
        "--lesson", metavar="FILE", type=Path, action="append", default=[], help="add this lesson; it can be repeated"
    )
    parser.add_argument("--with-notes", action="store_true", help="keep the speaker's notes in your own lessons")
    options = parser.parse_args(arguments)
    folder = options.folder

    from tqdm import tqdm

    from dashboard.export.offline import write_site

    try:
        own = {path.stem: _lesson(path, options.with_notes) for path in options.lesson}
        if len(own) < len(options.lesson):
            raise ValueError("two lessons have the same file name, so rename one")
        write_site(folder, partial(tqdm, unit="file", desc="Exporting"), own)
    except (ValueError, OSError) as error:
        sys.exit(f"prml-explorer export: {error}")
    print(f"Open {folder / 'index.html'}")


def _lesson(path: Path, with_notes: bool) -> "Lesson":
    from core.refusal import Refusal
    from dashboard.frames.lesson import lesson_message
    from pages.course import lessons

    try:
        lesson = lessons.read(lessons.decode(path.read_bytes()))
        lesson_message(lesson)  # A formula's mistake is then found before anything is written.
    except Refusal as error:
        raise Refusal(f"{path}: {error}") from None
    return lesson if with_notes else lessons.without_notes(lesson)


if __name__ == "__main__":
    main()
