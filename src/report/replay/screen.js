// Drawing: grids, and the marks that lie over them. Boxes are [y, x, height, width] in screen pixels.

const MARK_COLORS = { edge: "#101418", changed: "#fff35c", object: "#5cffe0", click: "#fff", wrong: "#ff2d55" };
const CLICK_RADIUS = 3;
const BLAME_MARGIN = 0.8;

function paintGrid(canvas, grid, palette) {
  const context = canvas.getContext("2d");
  const scale = canvas.width / SIDE;
  grid.forEach((color, at) => {
    context.fillStyle = palette[color];
    context.fillRect((at % SIDE) * scale, Math.floor(at / SIDE) * scale, scale, scale);
  });
}

// Gives a canvas as many pixels as it has on the display, in whole screen pixels, and clears it.
function fitToDisplay(canvas) {
  canvas.width = canvas.height = SIDE * Math.max(1, Math.ceil((canvas.clientWidth * devicePixelRatio) / SIDE));
}

// A dark edge keeps a mark visible on every colour. `width` is in CSS pixels.
function strokeMark(canvas, path, color, width = 2) {
  const context = canvas.getContext("2d");
  const unit = SIDE / (canvas.clientWidth || canvas.width);
  context.save();
  context.scale(canvas.width / SIDE, canvas.width / SIDE);
  context.lineCap = "square";
  for (const [style, thickness] of [[MARK_COLORS.edge, width + 2], [color, width]]) {
    context.strokeStyle = style;
    context.lineWidth = thickness * unit;
    context.stroke(path);
  }
  context.restore();
}

function boxesPath(boxes, margin = 0) {
  const path = new Path2D();
  for (const [y, x, height, width] of boxes) path.rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  return path;
}

// The cells that broken rules name, framed from a little way off so that they still show.
function blamePath(failures) {
  return boxesPath(failures.flatMap(({ boxes }) => boxes), BLAME_MARGIN);
}

function clickPath([y, x]) {
  const path = new Path2D();
  path.arc(x + 0.5, y + 0.5, CLICK_RADIUS, 0, 2 * Math.PI);
  return path;
}

// The border between the pixels that differ and those that do not.
function changesPath(before, after) {
  const inside = (n) => n >= 0 && n < SIDE;
  const differs = (y, x) => inside(y) && inside(x) && before[y * SIDE + x] !== after[y * SIDE + x];
  const path = new Path2D();
  for (let y = 0; y <= SIDE; y++) {
    for (let x = 0; x <= SIDE; x++) {
      for (const [down, right] of [[0, 1], [1, 0]]) {
        if (differs(y, x) !== differs(y - right, x - down)) {
          path.moveTo(x, y);
          path.lineTo(x + right, y + down);
        }
      }
    }
  }
  return path;
}

// The topmost object on a screen pixel.
function objectAt(objects, row, column) {
  return objects.findLast(({ box: [y, x, height, width] }) =>
    row >= y && row < y + height && column >= x && column < x + width);
}
