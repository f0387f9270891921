"""llama.cpp's server on the loopback interface, with a small chat model converted for it."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  (it lets NumPy read bfloat16)
import urllib3
from huggingface_hub import snapshot_download
from safetensors import safe_open

from tellings.core.paths import models_folder

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
CONTEXT = 2048


def converted():
    """conda-forge's llama.cpp comes without its converter. This one knows only SmolLM2."""
    path = models_folder().parent / "test-models" / f"{MODEL.partition('/')[2]}.gguf"
    if path.exists():
        return path
    folder = Path(snapshot_download(MODEL, allow_patterns=["*.safetensors", "config.json", "tok*"]))
    config = json.loads((folder / "config.json").read_bytes())
    layers, heads = config["num_hidden_layers"], config["num_attention_heads"]
    path.parent.mkdir(parents=True, exist_ok=True)
    writer = gguf.GGUFWriter(path.with_suffix(".partial"), "llama")
    writer.add_block_count(layers)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens, kinds = sorted(vocabulary, key=vocabulary.get), gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names, q8 = (
        gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers),
        gguf.GGMLQuantizationType.Q8_0,
    )
    with safe_open(folder / "model.safetensors", "numpy") as file:
        for name in file.keys():  # noqa: SIM118
            array = file.get_tensor(name).astype("float32")
            if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbouring rows
                half = config["hidden_size"] // heads // 2
                array = (
                    array.reshape(-1, 2, half, array.shape[1]).swapaxes(1, 2).reshape(array.shape)
                )
            theirs = names.get_name(name, try_suffixes=[".weight"])
            if array.ndim == 1:
                writer.add_tensor(theirs, array)
            else:
                writer.add_tensor(theirs, gguf.quants.quantize(array, q8), raw_dtype=q8)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path.with_suffix(".partial").rename(path)


@contextmanager
def llama_server(program, key, log):
    """Gives the URL."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = {"--model": converted(), "--port": port, "--ctx-size": CONTEXT, "--api-key": key}
    options["--threads"] = 1  # Its threads spin while they wait, which stalls a busy machine.
    words = [program, "--host", "127.0.0.1", *(str(w) for pair in options.items() for w in pair)]
    with log.open("w") as output, subprocess.Popen(words, stdout=output, stderr=output) as server:
        try:
            for _ in range(240):
                assert server.poll() is None, log.read_text()
                with suppress(urllib3.exceptions.HTTPError):
                    health = urllib3.request(
                        "GET", f"http://127.0.0.1:{port}/health", retries=False
                    )
                    if health.status == 200:
                        break
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()
