"""The pretrained encoder, re-ranker and inference model, on ONNX Runtime."""

import os

# ONNX Runtime reads this when it is imported. Without it, it writes a device id in the user's
# home and reports to Microsoft, even after `disable_telemetry_events`.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
