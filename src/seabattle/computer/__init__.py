"""The computer player. It is handed views, and cannot import a game's state."""

import os

# The matrices are small, so more threads only spin. BLAS reads these when NumPy is first imported.
for _library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_library, "1")
