"""The pretrained encoder, re-ranker and inference model, on ONNX Runtime."""
