"""The entry point: streamlit run dashboard/app.py"""

import os
import sys
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

# The matrices are small and the cores are shared, so more threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")
# Arrow's own allocator would keep the memory that reading a file has freed.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")

ROOT = str(Path(__file__).resolve().parent.parent)
if ROOT not in sys.path:
    sys.path.insert(0, ROOT)

from dashboard import startup  # noqa: E402
from dashboard.classes import routes as class_routes  # noqa: E402
from dashboard.export import routes as export_routes  # noqa: E402
from dashboard.lessons import route as lesson_route  # noqa: E402
from dashboard.practice import routes as practice_routes  # noqa: E402
from dashboard.server import frames_route, socket, static_files, table_route, upload_gate  # noqa: E402
from dashboard.standalone import embed, host_check  # noqa: E402


def main() -> None:
    startup.loaded_shell()()


app = st.App(
    main,
    routes=[
        socket.ROUTE,
        frames_route.ROUTE,
        lesson_route.ROUTE,
        table_route.ROUTE,
        embed.ROUTE,
        host_check.ROUTE,
        *export_routes.ROUTES,
        *practice_routes.ROUTES,
        *class_routes.ROUTES,
    ],
    middleware=[Middleware(static_files.StaticFiles), Middleware(upload_gate.UploadGate)],
    lifespan=startup.lifespan,
)

if __name__ == "__main__":  # Run as a plain script, as AppTest runs it, the app lacks only its routes.
    main()
