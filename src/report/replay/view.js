// The run, what is on show of it, and the making of elements. Text goes in as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const replay = new Replay(JSON.parse(byId("data").textContent));
const view = {
  at: 0, // the position of the step
  set: "exact",
  scene: null,
  followed: null, // {run, id, name}
  pointer: null, // the screen pixel under it
  playTimer: null,
  animationTimer: null,
};

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// The id of the followed object at a step. Ids mean nothing in another run.
function followedId(at = view.at) {
  return view.followed?.run === replay.about(at).run ? view.followed.id : null;
}

function followedObject() {
  return view.scene.objects.find(({ id }) => id === followedId());
}
