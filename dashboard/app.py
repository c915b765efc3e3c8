"""The entry point: streamlit run dashboard/app.py"""

import sys
from pathlib import Path

ROOT = str(Path(__file__).resolve().parent.parent)
if ROOT not in sys.path:
    sys.path.insert(0, ROOT)

from dashboard import shell  # noqa: E402

shell.run()
