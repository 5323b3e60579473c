// The timeline and the panels of words. Text goes in as text nodes, never as markup.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function fillWithLines(id, lines) {
  byId(id).replaceChildren(...lines.map((line) => element("p", "", line)));
}

function drawTimeline(run, violations) {
  const percent = (steps) => `${(100 * steps) / Math.max(1, run.last)}%`;
  const track = document.createDocumentFragment();
  const place = (made, at) => {
    made.style.left = percent(at);
    return track.appendChild(made);
  };
  const starts = run.where((at) => at === 0 || run.about(at).level !== run.about(at - 1).level);
  starts.forEach((start, n) => {
    const steps = (starts[n + 1] ?? Math.max(1, run.last)) - start;
    place(element("div", "level", run.about(start).level), start).style.width = percent(steps);
  });
  const marks = {
    unread: run.where((at) => run.about(at).game && !["exact", "empty"].includes(run.about(at).status)),
    death: run.where((at) => run.about(at).ending === "GAME_OVER"),
    violation: violations,
  };
  for (const [kind, positions] of Object.entries(marks)) {
    for (const at of positions) place(element("i", kind), at);
  }
  byId("track").replaceChildren(track);
}

function showWords(run, at) {
  const { news, screen } = run.steps[at];
  const { game, level, source } = run.about(at);
  const title = game ? `Replay of ${game}` : "Replay";
  const place = `Step ${run.numbers[at]} of ${run.numbers[run.last]}, level ${level}`;
  document.title = `${title}: ${source}`;
  byId("title").textContent = title;
  byId("source").textContent = source;
  byId("step").textContent = place;
  byId("position").setAttribute("aria-valuetext", place);
  fillWithLines("news", run.values(news ?? screen));
  fillWithLines("whole", run.values(screen));
}

function showRules(verdicts) {
  const holding = verdicts.filter(({ truth }) => truth === "TRUE");
  const chip = ({ rule, sentence }) => Object.assign(element("li", "TRUE", rule), { title: sentence });
  const row = ({ rule, sentence, truth, reason }) => {
    const words = element("span", "", element("code", "", rule), " ", sentence);
    return Object.assign(element("li", truth, element("b", "", truth), words), { title: reason ?? "" });
  };
  const reasons = new Set(verdicts.map(({ reason }) => reason));
  const [reason] = reasons;
  const because = reasons.size === 1 && reason ? `: ${reason}` : "";
  byId("explained").replaceChildren(...holding.map(chip));
  byId("unexplained").textContent = holding.length ? "" : `No rule${because}.`;
  byId("rules").replaceChildren(...verdicts.map(row));
  if (!verdicts.length) byId("rules").append(element("p", "quiet", "There are no rules for this game."));
}

// Only the exact model can draw what it expected. Otherwise the screen before stands beside the one seen.
function showFailures(run, at, set) {
  const failures = run.failures(at, set);
  byId("failures").hidden = !failures.length;
  if (!failures.length) return;
  const side = (label, text) => element("p", "", element("b", "", label), " ", text);
  byId("findings").replaceChildren(...failures.flatMap(({ rule, expected, seen }) => [
    element("h3", "", rule),
    element("div", "pair", side("Expected:", expected), side("Seen:", seen)),
  ]));
  const seen = run.scene(at).grid;
  const patch = set === "exact" ? run.steps[at].expected : undefined;
  const expected = patch ? patched(seen, patch) : run.scene(at - 1).grid;
  byId("expected-caption").textContent = patch ? "Expected after the action" : "Before the action";
  for (const [id, grid] of Object.entries({ expected, seen })) {
    fitToDisplay(byId(id));
    paintGrid(byId(id), grid, run.palette);
    strokeMark(byId(id), blamePath(failures), MARK_COLORS.wrong);
  }
}
