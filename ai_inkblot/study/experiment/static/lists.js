// @ts-check
// Which pictures a numbered list has, in which rotation and order. dealing.py prepares the design's units.

/**
 * @typedef {object} Unit What a person sees at most once: an image, or a figure in one of its forms.
 * @property {number[]} images Its forms, as places in the design's images.
 * @property {number} turn Which of its forms and rotations it starts with.
 * @property {number} kind Units of one kind can stand in for each other.
 *
 * @typedef {object} Design
 * @property {number} seed
 * @property {{name: string, file: string}[]} images
 * @property {number[]} rotations
 * @property {Unit[]} units
 * @property {number} per_person
 * @property {number} balanced_after
 * @property {string[]} checks The word that each attention check asks for.
 *
 * @typedef {object} Chance jsPsych's randomization module.
 * @property {(seed: string) => void} setSeed
 * @property {<T>(items: T[]) => T[]} shuffle
 * @property {(low: number, high: number) => number} randomInt
 *
 * @typedef {{image: string, file: string, rotation: number} | {check: string}} Showing
 */

// biome-ignore lint/correctness/noUnusedVariables: experiment.js uses it.
class Lists {
  /**
   * @param {Design} design
   * @param {Chance} chance
   */
  constructor(design, chance) {
    this.design = design;
    this.chance = chance;
  }

  /**
   * Each list of a cycle has a random order of its own. The next cycle has the same lists backwards, so that after
   * both every picture's mean place is the middle.
   * @param {number} list
   */
  trialsOf(list) {
    const cycle = Math.floor(list / this.design.balanced_after);
    const place = list % this.design.balanced_after;
    const seed = `${this.design.seed} ${Math.floor(cycle / 2)}`;
    const pictures = this.dealt(place, seed);
    this.chance.setSeed(`${seed} order ${place}`);
    const ordered = this.chance.shuffle(pictures);
    if (cycle % 2) ordered.reverse();
    return this.withChecks(ordered).map((screen, index) => ({ trial: index + 1, ...screen }));
  }

  /**
   * The units lie in a ring, and each person takes the next stretch of it. The ring is laid anew whenever a stretch ends
   * where the first began. Each time that a unit is taken, it moves on to its next form and rotation.
   * @param {number} place
   * @param {string} seed
   * @returns {Showing[]}
   */
  dealt(place, seed) {
    const { units, images, rotations, per_person: count } = this.design;
    let peoplePerRing = 1;
    while ((peoplePerRing * count) % units.length) peoplePerRing++;
    this.chance.setSeed(`${seed} ring ${Math.floor(place / peoplePerRing)}`);
    const ring = this.ring();
    return Array.from({ length: count }, (_, index) => {
      const taken = place * count + index;
      const unit = ring[taken % ring.length];
      const turn = unit.turn + Math.floor(taken / ring.length);
      const form = turn % unit.images.length;
      const lap = Math.floor(turn / unit.images.length);
      const { name, file } = images[unit.images[form]];
      return { image: name, file, rotation: rotations[(form + lap) % rotations.length] };
    });
  }

  /** The units at random, with each kind spread evenly, so that any stretch has its share of each. */
  ring() {
    const { units } = this.design;
    /** @type {Unit[][]} */
    const kinds = [];
    for (const unit of units) {
      kinds[unit.kind] ??= [];
      kinds[unit.kind].push(unit);
    }
    const spread = this.chance
      .shuffle(kinds)
      .flatMap((kind) => this.chance.shuffle(kind).map((unit, rank) => ({ unit, at: (rank + 0.5) / kind.length })));
    return spread.sort((one, other) => one.at - other.at).map(({ unit }) => unit);
  }

  /**
   * The list is cut into as many equal parts as there are checks, and one follows a random picture of each.
   * @param {Showing[]} pictures
   */
  withChecks(pictures) {
    const { checks } = this.design;
    const screens = [...pictures];
    const part = pictures.length / checks.length;
    checks.forEach((check, index) => {
      const after = this.chance.randomInt(Math.floor(index * part), Math.floor((index + 1) * part) - 1);
      screens.splice(after + 1 + index, 0, { check });
    });
    return screens;
  }
}
