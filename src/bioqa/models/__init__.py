"""The models, their conversion, and the runtime under them."""

import os

# ONNX Runtime reports to its makers unless this is set before it is first imported. Its own call to switch events off
# leaves the uploader running. Every import of it is inside this package, the conversion's child process included.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
