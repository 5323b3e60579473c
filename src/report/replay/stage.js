// The big screen: its marks, the name under the pointer, and a step's animation.

const TIP_GAP = 6; // in CSS pixels
const TRAIL_STEPS = 24;
const FRAMES_A_SECOND = 10;
const NOTICES = {
  partial: "Read only in part",
  moving: "In the middle of a move",
  unknown: "Not read",
  doubtful: "The picture may be misread",
};

function showTip(object) {
  const tip = byId("tip");
  tip.hidden = !object;
  if (!object) return;
  const room = byId("stage").clientWidth;
  const [y, x, height, width] = object.box.map((pixels) => (pixels * room) / SIDE);
  tip.textContent = object.name;
  const above = y - tip.offsetHeight - TIP_GAP;
  tip.style.top = `${above >= 0 ? above : Math.min(y + height + TIP_GAP, room - tip.offsetHeight)}px`;
  tip.style.left = `${Math.max(0, Math.min(x + (width - tip.offsetWidth) / 2, room - tip.offsetWidth))}px`;
}

function showNotice(text) {
  Object.assign(byId("notice"), { hidden: !text, textContent: text || "" });
}

function drawMarks() {
  if (view.animationTimer) return;
  const { at, scene, pointer } = view;
  const { click, unexplained = [] } = replay.steps[at];
  const canvas = byId("marks");
  const pieces = byId("show-objects").checked ? scene.objects.filter(({ ground }) => !ground) : [];
  const hovered = pointer && objectAt(scene.objects, ...pointer);
  const followed = followedObject();
  fitToDisplay(canvas);
  strokeMark(canvas, outlinesPath(pieces), MARK_COLORS.object, 1.5);
  if (byId("show-changes").checked && !replay.beginsLevel(at)) {
    strokeMark(canvas, changesPath(replay.scene(at - 1).grid, scene.grid), MARK_COLORS.changed, 1.5);
  }
  if (followed) {
    strokeMark(canvas, trailPath(followed, replay.moves(at, followed.id, TRAIL_STEPS)), MARK_COLORS.followed);
    strokeMark(canvas, outlinesPath([followed]), MARK_COLORS.followed, 3);
  }
  strokeMark(canvas, blamePath(replay.blamed(at, view.set)), MARK_COLORS.wrong, 3);
  strokeMark(canvas, boxesPath(unexplained.map(([y, x]) => [y, x, 1, 1])), MARK_COLORS.wrong);
  if (click) strokeMark(canvas, clickPath(click), MARK_COLORS.click, 3);
  drawLabels(canvas, pieces);
  if (hovered && hovered !== followed) strokeMark(canvas, outlinesPath([hovered]), MARK_COLORS.object, 3);
  showTip(hovered);
}

function showScreen() {
  const { trouble } = replay.about(view.at);
  const { grid, frames } = replay.steps[view.at];
  const stale = grid === undefined;
  clearInterval(view.animationTimer);
  view.animationTimer = null;
  paintGrid(byId("screen"), view.scene.grid, replay.palette);
  byId("stage").classList.toggle("stale", stale);
  byId("animate").setAttribute("aria-disabled", !frames);
  showNotice(stale ? "This step has no screen" : NOTICES[trouble]);
  drawMarks();
}

// The marks belong to the step's last grid, so they wait until it is back.
function playAnimation() {
  const frames = replay.frames(view.at);
  if (!frames.length) return;
  let shown = 0;
  const showFrame = () => {
    if (shown === frames.length) return showScreen();
    paintGrid(byId("screen"), frames[shown++], replay.palette);
    showNotice(`Frame ${shown} of ${frames.length + 1}`);
  };
  clearInterval(view.animationTimer);
  view.animationTimer = setInterval(showFrame, 1000 / FRAMES_A_SECOND);
  fitToDisplay(byId("marks"));
  showTip(null);
  showFrame();
}

function pixelUnder({ clientY, clientX }) {
  const { top, left, width } = byId("stage").getBoundingClientRect();
  return [clientY - top, clientX - left].map((offset) => Math.floor((offset * SIDE) / width));
}
