// The run's data, as data.c writes it. Values that repeat are in `pool`, and a step has their numbers:
//   about             {source, game, level, status, ending}
//   news, screen      lines of words: what the step changed, and the whole screen
//   exact, published  a list of verdicts {rule, sentence, truth, reason, expected, seen, boxes}
//   objects           how to splice the step before's list of {name, box, ground} into this one's
// `grid` patches the screen before, and `expected` this one: runs of a colour a-p, or of dots for no change.

const SIDE = 64;
const STEPS_PER_SNAPSHOT = 64;

function patched(grid, patch = "") {
  const result = grid.slice();
  let at = 0;
  for (const [, symbol, digits] of patch.matchAll(/(\D)(\d*)/g)) {
    const end = at + Number(digits || 1);
    if (symbol !== ".") result.fill(symbol.charCodeAt(0) - "a".charCodeAt(0), at, end);
    at = end;
  }
  return result;
}

function advanced(scene, step) {
  const objects = scene.objects.slice();
  objects.splice(...step.objects);
  return { grid: patched(scene.grid, step.grid), objects };
}

class Run {
  constructor({ palette, steps, pool }) {
    Object.assign(this, { palette, steps, pool });
    // Several files have their own step numbers, so then the steps are counted through.
    const ownNumbers = steps.every((step, at) => at === 0 || step.index > steps[at - 1].index);
    this.numbers = steps.map((step, at) => (ownNumbers ? step.index : at));
    this.snapshots = [];
    let scene = { grid: new Uint8Array(SIDE * SIDE), objects: [] };
    steps.forEach((step, at) => {
      scene = advanced(scene, step);
      if (at % STEPS_PER_SNAPSHOT === 0) this.snapshots.push(scene);
    });
  }

  get last() {
    return this.steps.length - 1;
  }

  values(numbers) {
    return numbers.map((number) => this.pool[number]);
  }

  about(at) {
    return this.pool[this.steps[at].about];
  }

  verdicts(at, set) {
    return this.values(this.pool[this.steps[at][set]]);
  }

  failures(at, set) {
    return this.verdicts(at, set).filter((verdict) => verdict.truth === "FALSE");
  }

  // The positions of the steps that pass a test.
  where(test) {
    return [...this.steps.keys()].filter(test);
  }

  scene(at) {
    const first = at - (at % STEPS_PER_SNAPSHOT);
    const { grid, objects } = this.steps
      .slice(first + 1, at + 1)
      .reduce(advanced, this.snapshots[first / STEPS_PER_SNAPSHOT]);
    return { grid, objects: this.values(objects) };
  }
}
