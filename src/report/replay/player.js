// The buttons, keys and pointer that change what is on show.

function show(at) {
  view.at = Math.max(0, Math.min(replay.last, at));
  view.scene = replay.scene(view.at);
  showPlace();
  showScreen();
  showWords();
  showRules();
  showFailures();
  showObjects();
  updateAddress();
}

// For a change of the rule set or of the followed object, which have marks on the timeline.
function change(changes) {
  Object.assign(view, changes);
  for (const input of byId("sets").elements) input.checked = input.value === view.set;
  drawTimeline();
  show(view.at);
}

// Picking the followed object again, or none, ends the following.
function pick(id, name) {
  const ends = id === undefined || id === followedId();
  change({ followed: ends ? null : { run: replay.about(view.at).run, id, name } });
}

// A screen reader could not keep up with play, so the live region is quiet until it stops.
function setPlaying(playing) {
  clearInterval(view.playTimer);
  view.playTimer = playing ? setInterval(playOneStep, 1000 / byId("speed").value) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
  byId("news").setAttribute("aria-live", playing ? "off" : "polite");
}

function playOneStep() {
  show(view.at + 1);
  if (view.at === replay.last) setPlaying(false);
}

function togglePlay() {
  if (!view.playTimer && view.at === replay.last) show(0);
  setPlaying(!view.playTimer);
}

function goTo(at) {
  setPlaying(false);
  show(at);
}

function animate() {
  setPlaying(false);
  playAnimation();
}

function followAddress() {
  setPlaying(false);
  change(viewOfAddress());
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  byId("theme").textContent = dark ? "Light" : "Dark";
}

const KEYS = {
  arrowleft: () => goTo(view.at - 1),
  arrowright: () => goTo(view.at + 1),
  home: () => goTo(0),
  end: () => goTo(replay.last),
  " ": togglePlay,
  a: animate,
  escape: () => pick(),
  ...Object.fromEntries(Object.entries(MARKS).map(([kind, { key }]) =>
    [key, ({ shiftKey }) => goTo(nearbyMark(kind, !shiftKey))])),
};

// A control that was reached by keyboard keeps the keys that work it; one that was clicked does not.
const KEY_OWNERS = {
  " ": "button, summary, select, [type=checkbox]",
  arrowleft: "select, [type=radio]",
  arrowright: "select, [type=radio]",
};
let focusedByKeyboard = false;
function pressKey(event) {
  const key = event.key.toLowerCase();
  focusedByKeyboard ||= key === "tab";
  const owned = focusedByKeyboard && Object.hasOwn(KEY_OWNERS, key) && event.target.closest?.(KEY_OWNERS[key]);
  const editing = event.target === byId("number") && key.startsWith("arrow");
  if (!Object.hasOwn(KEYS, key) || owned || editing || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[key](event);
}

function makeControls() {
  const choice = (value) => Object.assign(element("input", ""), { type: "radio", name: "set", value });
  byId("sets").append(...replay.sets.map((set) => element("label", "", choice(set), element("span", "", RULE_SETS[set]))));
  replay.runs.forEach(({ name }, n) => byId("runs").add(new Option(`${n}: ${name}`, n)));
  byId("position").max = replay.last;
  makeJumps(goTo);
  const has = {
    steps: replay.last > 0,
    runs: replay.runs.length > 1,
    files: replay.runs.length === 1 || replay.runs.length < replay.sources.length,
    rules: replay.sets.length > 0,
    sets: replay.sets.length > 1,
    animations: replay.steps.some(({ frames }) => frames),
    objects: replay.steps.some(({ objects }) => objects.length > 2),
  };
  for (const control of document.querySelectorAll("[data-needs]")) control.hidden = !has[control.dataset.needs];
}

function connectSettings() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.onchange = () => setTheme(recall("dark") ?? prefersDark.matches);
  prefersDark.onchange();
  byId("theme").onclick = () => {
    const dark = document.documentElement.dataset.theme !== "dark";
    remember("dark", dark);
    setTheme(dark);
  };
  // Without a reader, the objects are all that has been read of a screen.
  const defaults = { "show-changes": true, "show-objects": !replay.about(0).cells };
  for (const [id, checked] of Object.entries(defaults)) {
    byId(id).checked = recall(id) ?? checked;
    byId(id).onchange = () => {
      remember(id, byId(id).checked);
      drawMarks();
    };
  }
}

function connectSteps() {
  byId("back").onclick = KEYS.arrowleft;
  byId("forward").onclick = KEYS.arrowright;
  byId("play").onclick = togglePlay;
  byId("animate").onclick = animate;
  byId("link").onclick = copyLink;
  byId("speed").onchange = () => setPlaying(Boolean(view.playTimer));
  byId("sets").onchange = ({ target }) => change({ set: target.value });
  byId("runs").onchange = ({ target }) => goTo(replay.runs[target.value].first);
  byId("number").onfocus = () => setPlaying(false);
  byId("number").onchange = ({ target }) =>
    goTo(target.value === "" ? view.at : replay.find(replay.runAt(view.at), target.valueAsNumber));
  // The slider serves the keyboard and screen readers. The pointer is followed here, so that it can snap.
  byId("position").oninput = ({ target }) => goTo(target.valueAsNumber);
  byId("timeline").onpointerdown = (event) => {
    event.currentTarget.setPointerCapture(event.pointerId);
    goTo(snapped(event));
  };
  byId("timeline").onpointermove = (event) => {
    if (event.currentTarget.hasPointerCapture(event.pointerId)) goTo(snapped(event));
  };
}

function connectObjects() {
  byId("stage").onpointermove = byId("stage").onpointerdown = (event) => {
    view.pointer = pixelUnder(event);
    drawMarks();
  };
  byId("stage").onpointerleave = (event) => {
    if (event.pointerType === "touch") return; // a tapped name stays
    view.pointer = null;
    drawMarks();
  };
  byId("stage").onclick = (event) => pick(objectAt(view.scene.objects, ...pixelUnder(event))?.id);
  byId("objects").onclick = ({ target }) => target.dataset.id && pick(Number(target.dataset.id), target.textContent);
  byId("unfollow").onclick = KEYS.escape;
  byId("scenery").ontoggle = showObjects;
}

makeControls();
connectSettings();
connectSteps();
connectObjects();
addEventListener("keydown", pressKey);
addEventListener("pointerdown", () => (focusedByKeyboard = false));
addEventListener("hashchange", followAddress);
addEventListener("resize", drawMarks);
followAddress();
