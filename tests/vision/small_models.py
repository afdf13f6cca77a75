"""Small seeded models, one of each kind."""

import io
import json
import string

import open_clip
import torch
from safetensors.torch import save_file

TEXT = {"context_length": 24, "vocab_size": 49408, "width": 16, "heads": 2, "layers": 1}
VISION = {"image_size": 32, "patch_size": 8, "width": 32, "head_width": 16, "layers": 1}
CONFIGS = {
    "clip": {"model_cfg": {"embed_dim": 16, "vision_cfg": VISION, "text_cfg": TEXT}, "preprocess_cfg": {}},
    "siglip": {
        "model_cfg": {
            "embed_dim": 16,
            "init_logit_bias": -10,
            "custom_text": True,
            "vision_cfg": {"image_size": 32, "timm_model_name": "test_resnet", "timm_proj": "linear"},
            "text_cfg": {**TEXT, "no_causal_mask": True, "pool_type": "last", "proj_bias": True},
        },
        "preprocess_cfg": {"mean": [0.5] * 3, "std": [0.5] * 3, "resize_mode": "squash"},
    },
}


def write_model(folder, kind="clip", seed=0):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "open_clip_config.json").write_text(json.dumps(CONFIGS[kind]))
    torch.manual_seed(seed)
    model = open_clip.create_model(f"local-dir:{folder}", load_weights=False)
    save_file(model.state_dict(), folder / "open_clip_model.safetensors")
    return folder


def write_transformers_model(folder, kind):
    import sentencepiece
    import transformers

    folder.mkdir(parents=True, exist_ok=True)
    tower = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2, "num_hidden_layers": 1}
    text, vision = (
        {**tower, "max_position_embeddings": 24, "vocab_size": 60},
        {**tower, "image_size": 32, "patch_size": 8},
    )
    torch.manual_seed(0)
    if kind == "siglip":
        lines, trained = ["two bears dancing by a fire", "the quick brown fox jumps over a lazy dog"], io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(lines), model_writer=trained, model_type="char", vocab_size=30, minloglevel=2
        )
        (folder / "spiece.model").write_bytes(trained.getvalue())
        tokenizer = transformers.SiglipTokenizer(str(folder / "spiece.model"), model_input_names=["input_ids"])
        pictures = transformers.SiglipImageProcessor(size={"height": 32, "width": 32})
        model = transformers.SiglipModel(transformers.SiglipConfig(text_config=text, vision_config=vision))
    else:
        letters = [letter + end for letter in string.ascii_lowercase for end in ("", "</w>")]
        vocabulary = {token: number for number, token in enumerate([*letters, "<|startoftext|>", "<|endoftext|>"])}
        tokenizer = transformers.CLIPTokenizer(vocab=vocabulary, merges=[])
        pictures = transformers.CLIPImageProcessor(size={"shortest_edge": 32}, crop_size=32)
        text |= {"bos_token_id": 52, "eos_token_id": 53}
        model = transformers.CLIPModel(
            transformers.CLIPConfig(text_config=text, vision_config=vision, projection_dim=12)
        )
    for part in (tokenizer, pictures, model):
        part.save_pretrained(folder)
    return folder
