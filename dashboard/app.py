"""The entry point: streamlit run dashboard/app.py"""

import os
import sys
from pathlib import Path

# The matrices are small and the cores are shared, so more threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

ROOT = str(Path(__file__).resolve().parent.parent)
if ROOT not in sys.path:
    sys.path.insert(0, ROOT)

from dashboard import startup  # noqa: E402

with startup.importing():
    from dashboard import shell

shell.run()
