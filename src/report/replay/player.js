// What is on show, and the buttons, keys and address that change it.

const run = new Run(JSON.parse(byId("data").textContent));
const view = { at: 0, set: "exact", violations: [], scene: null, pointer: null, timer: null };

function showTip(object) {
  const tip = byId("tip");
  tip.hidden = !object;
  if (!object) return;
  const [y, x, height, width] = object.box;
  const room = byId("stage").clientWidth;
  const scale = room / SIDE;
  const gap = 6;
  tip.textContent = object.name;
  const above = y * scale - tip.offsetHeight - gap;
  const centred = (x + width / 2) * scale - tip.offsetWidth / 2;
  tip.style.top = `${above >= 0 ? above : Math.min((y + height) * scale + gap, room - tip.offsetHeight)}px`;
  tip.style.left = `${Math.max(0, Math.min(centred, room - tip.offsetWidth))}px`;
}

function drawMarks() {
  const { at, scene, pointer } = view;
  const { click, unexplained = [] } = run.steps[at];
  const canvas = byId("marks");
  const hovered = pointer && objectAt(scene.objects, ...pointer);
  fitToDisplay(canvas);
  if (byId("show-objects").checked) {
    const boxes = scene.objects.filter(({ ground }) => !ground).map(({ box }) => box);
    strokeMark(canvas, boxesPath(boxes), MARK_COLORS.object, 1.5);
  }
  if (byId("show-changes").checked && at > 0 && run.about(at).level === run.about(at - 1).level) {
    strokeMark(canvas, changesPath(run.scene(at - 1).grid, scene.grid), MARK_COLORS.changed, 1.5);
  }
  strokeMark(canvas, blamePath(run.failures(at, view.set)), MARK_COLORS.wrong, 3);
  strokeMark(canvas, boxesPath(unexplained.map(([y, x]) => [y, x, 1, 1])), MARK_COLORS.wrong);
  if (click) strokeMark(canvas, clickPath(click), MARK_COLORS.click, 3);
  if (hovered) strokeMark(canvas, boxesPath([hovered.box]), MARK_COLORS.object, 3);
  showTip(hovered);
}

function showScreen() {
  const { status, game } = run.about(view.at);
  const stale = run.steps[view.at].grid === undefined;
  const notices = { partial: "Read only in part", moving: "In the middle of a move", unknown: game && "Not read" };
  const notice = stale ? "This step has no screen" : notices[status];
  view.scene = run.scene(view.at);
  paintGrid(byId("screen"), view.scene.grid, run.palette);
  byId("stage").classList.toggle("stale", stale);
  byId("notice").hidden = !notice;
  byId("notice").textContent = notice ?? "";
  drawMarks();
}

// Browsers limit how often the address may change, so it waits until the view is at rest.
let addressTimer;
function updateAddress() {
  const address = `#step=${run.numbers[view.at]}&rules=${view.set}`;
  byId("link").href = address;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", address), 300);
}

function show(at) {
  view.at = Math.max(0, Math.min(run.last, at));
  byId("position").value = view.at;
  showScreen();
  showWords(run, view.at);
  showRules(run.verdicts(view.at, view.set));
  showFailures(run, view.at, view.set);
  updateAddress();
}

function chooseSet(set) {
  view.set = set;
  view.violations = run.where((at) => run.failures(at, set).length);
  const count = view.violations.length;
  document.querySelector(`#sets [value=${set}]`).checked = true;
  byId("next-false").disabled = !count;
  byId("next-false").textContent = count ? `Next FALSE (${count})` : "No FALSE";
  drawTimeline(run, view.violations);
}

// A screen reader could not keep up with play, so the live region is quiet until it stops.
function setPlaying(playing) {
  clearInterval(view.timer);
  view.timer = playing ? setInterval(playOneStep, 1000 / byId("speed").value) : null;
  byId("play").textContent = playing ? "Pause" : "Play";
  byId("news").setAttribute("aria-live", playing ? "off" : "polite");
}

function playOneStep() {
  show(view.at + 1);
  if (view.at === run.last) setPlaying(false);
}

function togglePlay() {
  if (!view.timer && view.at === run.last) show(0);
  setPlaying(!view.timer);
}

function goTo(at) {
  setPlaying(false);
  show(at);
}

function goToNextFalse() {
  goTo(view.violations.find((at) => at > view.at) ?? view.violations[0] ?? view.at);
}

function followAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const at = run.numbers.findLastIndex((number) => number <= Number(wanted.get("step")));
  chooseSet(wanted.get("rules") === "published" ? "published" : "exact");
  goTo(at);
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  byId("theme").textContent = dark ? "Light" : "Dark";
}

function point(event) {
  const { top, left, width } = byId("stage").getBoundingClientRect();
  view.pointer = [event.clientY - top, event.clientX - left].map((offset) => Math.floor((offset * SIDE) / width));
  drawMarks();
}

const KEYS = {
  ArrowLeft: () => goTo(view.at - 1),
  ArrowRight: () => goTo(view.at + 1),
  Home: () => goTo(0),
  End: () => goTo(run.last),
  " ": togglePlay,
  f: goToNextFalse,
  F: goToNextFalse,
};

// A control that was reached by keyboard keeps the keys that work it; one that was clicked does not.
let focusedByKeyboard = false;
function pressKey(event) {
  focusedByKeyboard ||= event.key === "Tab";
  const owners = event.key === " " ? "button, summary, select, [type=checkbox]" : "select, [type=radio]";
  const owned = focusedByKeyboard && event.target.closest?.(owners);
  if (!Object.hasOwn(KEYS, event.key) || owned || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.onchange = () => setTheme(prefersDark.matches);
byId("theme").onclick = () => setTheme(document.documentElement.dataset.theme !== "dark");
byId("back").onclick = KEYS.ArrowLeft;
byId("forward").onclick = KEYS.ArrowRight;
byId("play").onclick = togglePlay;
byId("next-false").onclick = goToNextFalse;
byId("speed").onchange = () => setPlaying(Boolean(view.timer));
byId("position").oninput = (event) => goTo(Number(event.target.value));
byId("show-changes").onchange = byId("show-objects").onchange = drawMarks;
byId("sets").onchange = (event) => {
  chooseSet(event.target.value);
  show(view.at);
};
byId("stage").onpointermove = byId("stage").onpointerdown = point;
byId("stage").onpointerleave = (event) => {
  if (event.pointerType === "touch") return; // a tapped name stays
  view.pointer = null;
  drawMarks();
};
addEventListener("keydown", pressKey);
addEventListener("pointerdown", () => (focusedByKeyboard = false));
addEventListener("hashchange", followAddress);
addEventListener("resize", drawMarks);

byId("position").max = run.last;
setTheme(prefersDark.matches);
followAddress();
