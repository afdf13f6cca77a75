"""Trains InkCLIP from nothing but open art, a pretrained ResNet-18 and a sentence encoder."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from ai_inkblot.errors import InkblotError
from ai_inkblot.extras import require_extras
from ai_inkblot.files.paths import cache_dir
from ai_inkblot.vision.checkpoint import INKCLIP

log = logging.getLogger("ai_inkblot.training")


def train(
    out: Annotated[Path, typer.Option(help="The open_clip folder to write.")] = INKCLIP,
    work: Annotated[Path | None, typer.Option(help="For downloads and checkpoints. A run resumes from it.")] = None,
    refine: Annotated[Path | None, typer.Option(help="Give this InkCLIP folder only the second cycle.")] = None,
    first_steps: Annotated[int, typer.Option(min=1, help="Of the image tower's first cycle.")] = 2000,
    second_steps: Annotated[int, typer.Option(min=1, help="Of its second cycle.")] = 1300,
    text_steps: Annotated[int, typer.Option(min=1)] = 1000,
) -> None:
    """Train InkCLIP."""
    require_extras("Training", "torch", "train")
    import torch

    from ai_inkblot.language import Language
    from ai_inkblot.language.english.encoder import load_encoder
    from ai_inkblot.training.batches import Batches
    from ai_inkblot.training.corpus import Corpus, build_corpus
    from ai_inkblot.training.export import export
    from ai_inkblot.training.image_tower import train_anew, train_further
    from ai_inkblot.training.refine import reopen
    from ai_inkblot.training.text_tower import distil_text_tower
    from ai_inkblot.training.vocabulary import ConcreteNouns, words_by_spelling

    work = work or cache_dir() / "training"
    encoder, notices = load_encoder(log.info)
    if notices:
        raise InkblotError("Training needs the sentence encoder; unset AI_INKBLOT_OFFLINE and connect to the network.")
    lexicon = words_by_spelling(Language.load().concepts)
    if not (work / "corpus.npz").exists():
        log.info("Fetching and drawing the silhouettes")
        build_corpus(work / "downloads", ConcreteNouns(frozenset(lexicon))).save(work / "corpus.npz")
    batches = Batches(Corpus.load(work / "corpus.npz"), lexicon)
    log.info("%d silhouettes, %d labels", len(batches.corpus.namings), len(batches.labels))
    if refine:
        image_tower, text_tower = reopen(refine, batches)
        train_further(image_tower, batches, second_steps, work / "refined.pt")
    else:
        meanings = torch.from_numpy(encoder.encode(batches.labels))
        image_tower = train_anew(batches, meanings, first_steps, work / "first-cycle.pt")
        train_further(image_tower, batches, second_steps, work / "second-cycle.pt")
        text_tower = distil_text_tower(image_tower, batches.labels, encoder, lexicon, text_steps)
    export(image_tower, text_tower, out)
    log.info("Wrote %s", out)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    log.setLevel(logging.INFO)
    try:
        typer.run(train)
    except InkblotError as error:
        sys.exit(str(error))
