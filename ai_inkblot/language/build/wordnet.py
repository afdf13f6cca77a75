"""Make data/wordnet.tsv.xz from WordNet 3.0: `python -m ai_inkblot.language.build.wordnet /usr/share/wordnet`."""

import argparse
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ai_inkblot.language.english.wordnet import HEADER, WORDNET_FILE

PARTS = {"noun": "n", "verb": "v", "adj": "a"}
# WordNet's lexicographer files for animals, artifacts, body parts, foods, places, objects, people, plants and so on.
CONCRETE_FILES = {3, 5, 6, 8, 13, 15, 17, 18, 19, 20, 25, 27}
PERSON_FILE = 18
LATIN = re.compile(r"(genus|family|order|class|suborder|subclass|subfamily|superfamily|phylum|division)_[A-Z]")
GLOSS_WORDS = 22


@dataclass
class Synset:
    file: int
    words: list[str]
    parents: list[str]
    named: bool
    gloss: str


def records(path: Path) -> Iterator[str]:
    return (line for line in path.read_text(encoding="latin-1").splitlines() if not line.startswith(" "))


def plain(word: str) -> str:
    return re.sub(r"\(.*\)|['.]", "", word).replace("_", " ").replace("-", " ").lower()


def read_synsets(folder: Path) -> dict[str, Synset]:
    synsets = {}
    for part, letter in PARTS.items():
        for line in records(folder / f"data.{part}"):
            head, _, gloss = line.partition(" | ")
            cells = head.split()
            words = cells[4 : 4 + 2 * int(cells[3], 16) : 2]
            # An adjective's "parent" is the plainer adjective that it is listed under.
            pointer = r"& (\d{8}) [as]" if cells[2] == "s" else r"@i? (\d{8}) [nv]"
            parents = [letter + offset for offset in re.findall(pointer, head)]
            gloss = re.sub(r"\([^)]*\)", "", gloss.split('"')[0])
            gloss = " ".join(gloss.split()[:GLOSS_WORDS]).strip(" ;:")
            synsets[letter + cells[0]] = Synset(int(cells[1]), words, parents, " @i " in head, gloss)
    return synsets


def read_senses(folder: Path, synsets: dict[str, Synset]) -> dict[str, list[str]]:
    """Each word's senses that a player might mean, commonest first."""
    senses = defaultdict(list)
    for part, letter in PARTS.items():
        for line in records(folder / f"index.{part}"):
            word, _, count, *cells = line.split()
            for rank, offset in enumerate(cells[-int(count) :]):
                synset = synsets[letter + offset]
                concrete = letter == "n" and synset.file in CONCRETE_FILES
                spelled = next((w for w in synset.words if plain(w) == plain(word)), word)
                real_person = synset.named and synset.file == PERSON_FILE and "imagin" not in synset.gloss
                latin = any(map(LATIN.match, synset.words)) or (
                    synset.file in (5, 20) and spelled != synset.words[0] and re.match(r"[A-Z]\w+_[a-z]", spelled)
                )
                wanted = rank < 8 if concrete else rank < (2 if letter == "n" else 1) and "_" not in word
                if wanted and not latin and not real_person and re.fullmatch(r"[a-z]+( [a-z]+){0,2}", plain(word)):
                    senses[plain(word)].append(letter + offset)
    return senses


def build(folder: Path) -> str:
    synsets = read_synsets(folder)
    senses = read_senses(folder, synsets)
    kept = {key for keys in senses.values() for key in keys}
    waiting = list(kept)
    while waiting:
        fresh = set(synsets[waiting.pop()].parents) - kept
        kept |= fresh
        waiting += fresh
    number = {key: place for place, key in enumerate(sorted(kept))}
    uses: Counter[str] = Counter()
    for line in records(folder / "cntlist.rev"):
        uses[plain(line.split("%")[0])] += int(line.split()[-1])

    lines = [f"{HEADER}\t{len(number)}"]
    for key in number:
        synset = synsets[key]
        concrete = key[0] == "n" and synset.file in CONCRETE_FILES
        # Parents lie near their children, so distances pack far smaller than numbers.
        parents = " ".join(str(number[parent] - number[key]) for parent in synset.parents)
        gloss = synset.gloss if concrete else " ".join(synset.gloss.split()[:6]) if key[0] != "n" else ""
        lines.append(f"{'c' if concrete else key[0]}\t{parents}\t{plain(synset.words[0])}\t{gloss}")
    # Adverbs and irregular forms have no senses here, but must not be taken for typos.
    others = [line.split()[0] for name in ("index.adv", "verb.exc", "adj.exc") for line in records(folder / name)]
    for word in sorted(set(senses) | set(filter(str.isalpha, others))):
        lines.append(f"{word}\t{' '.join(str(number[key]) for key in senses.get(word, ()))}\t{uses[word] or ''}")
    return "\n".join(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds data.noun")
    WORDNET_FILE.write_bytes(lzma.compress(build(parser.parse_args().folder).encode(), preset=6))
