// The graph. Its layout comes with the data, so this only scales, labels and highlights it.

const MARGIN = { x: 60, top: 68, bottom: 62 };
const MOST_ZOOM = 12;
const MOST_LABELS = 60;
const LABEL_AREA = 6500;
const LONGEST_LABEL = 26;

const svg = byId("graph");
const view = { zoom: 1, x: 0, y: 0, pointed: null };

function shape(parent, tag, attributes = {}) {
  return set(parent.appendChild(document.createElementNS(svg.namespaceURI, tag)), attributes);
}

function set(node, attributes) {
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  return node;
}

const layers = { far: shape(svg, "path"), near: shape(svg, "path", { class: "near" }), dots: shape(svg, "g"), labels: shape(svg, "g") };
const weight = (entity) => 1 + entity.active.length + 2 * entity.neighbours.length;
const nodes = data.entities
  .filter((entity) => Object.hasOwn(data.places, entity.path))
  .sort((one, other) => weight(other) - weight(one));
const edges = data.links.map((link) => link.map((path) => entities.get(path)));

for (const node of nodes) {
  node.dot = shape(layers.dots, "circle", { class: node.group });
  node.dot.onclick = () => openEntity(node);
  node.dot.onpointerenter = () => point(node);
  node.dot.onpointerleave = () => point(null);
}

function point(node) {
  view.pointed = node;
  highlightGraph();
}

function placeGraph() {
  const { width, height } = svg.getBoundingClientRect();
  const reach = { x: width / 2 - MARGIN.x, y: (height - MARGIN.top - MARGIN.bottom) / 2 };
  const room = view.zoom * Math.sqrt((Math.PI * reach.x * reach.y) / nodes.length);
  const largest = Math.min(18, 0.42 * room, (view.zoom * width) / 32);
  for (const node of nodes) {
    const [x, y] = data.places[node.path];
    node.x = width / 2 + (x - view.x) * reach.x * view.zoom;
    node.y = MARGIN.top + reach.y + (y - view.y) * reach.y * view.zoom;
    node.radius = largest * (0.24 + 0.76 * Math.sqrt(weight(node) / weight(nodes[0])));
    set(node.dot, { cx: node.x.toFixed(1), cy: node.y.toFixed(1), r: node.radius.toFixed(1) });
  }
  Object.assign(view, { width, height, reach });
  set(layers.far, { d: curves(edges) });
  highlightGraph();
}

function curves(pairs) {
  const curve = ([one, other]) => {
    const bend = [(one.x + other.x) / 2 + (other.y - one.y) / 10, (one.y + other.y) / 2 - (other.x - one.x) / 10];
    return `M${[one.x, one.y].map(Math.round)}Q${[...bend, other.x, other.y].map(Math.round)}`;
  };
  return pairs.filter(([one, other]) => one.dot && other.dot).map(curve).join("");
}

function highlightGraph() {
  const { pointed } = view;
  const lit = new Set(pointed ? [pointed, ...pointed.neighbours] : nodes.filter((node) => node.shown));
  nodes.forEach((node) => node.dot.classList.toggle("dim", !lit.has(node)));
  const strength = Math.min(0.45, 0.2 + 2.4 / Math.sqrt(edges.length + 1));
  set(layers.far, { "stroke-opacity": pointed || isFiltering() ? strength / 2.5 : strength });
  set(layers.near, { d: pointed ? curves(pointed.neighbours.map((other) => [pointed, other])) : "" });
  label([...lit].filter((node) => node.dot));
}

/** The weightiest first, each beside its dot where it covers no other label and, if it can, no dot. */
function label(candidates) {
  const isInView = (box) => box.x > box.wide && box.x < view.width - box.wide && box.y > 54 && box.y < view.height - 40;
  const dots = candidates.map((node) => ({ node, x: node.x, y: node.y, wide: node.radius, high: node.radius })).filter(isInView);
  // In a crowd a few labels, well apart, leave the shape of the graph to be seen.
  const gap = dots.length * LABEL_AREA > view.width * view.height ? 22 : 1;
  const isClear = (box, others, apart) =>
    others.every(
      (other) =>
        Math.abs(other.x - box.x) > other.wide + box.wide + apart || Math.abs(other.y - box.y) > other.high + box.high + apart,
    );
  const taken = [];
  layers.labels.replaceChildren();
  for (const { node } of dots.slice(0, 2 * MOST_LABELS)) {
    const letters = [...node.name];
    const name = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : node.name;
    const size = { wide: 3.1 * name.length + 2, high: 6 };
    const [across, down] = [node.radius + size.wide + 3, node.radius + size.high + 3];
    const spots = [[0, down], [0, -down], [across, 0], [-across, 0]]
      .map(([x, y]) => ({ ...size, x: node.x + x, y: node.y + y }))
      .filter((box) => isInView(box) && isClear(box, taken, gap));
    const box = spots.find((spot) => isClear(spot, dots, 0)) ?? spots[0];
    if (box && taken.length < MOST_LABELS) {
      taken.push(box);
      shape(layers.labels, "text", { x: box.x, y: box.y + 4 }).textContent = name;
    }
  }
}

function moveGraph(factor, right = 0, down = 0) {
  view.zoom = Math.max(1, Math.min(MOST_ZOOM, view.zoom * factor));
  const within = (value) => Math.max(1 / view.zoom - 1, Math.min(1 - 1 / view.zoom, value));
  view.x = within(view.x + right / view.reach.x / view.zoom);
  view.y = within(view.y + down / view.reach.y / view.zoom);
  placeGraph();
}

function startGraph() {
  const groups = Object.keys(GROUPS).filter((group) => nodes.some((node) => node.group === group));
  byId("legend").append(...groups.map((group) => element(`span.${group}`, element("i.dot"), GROUPS[group])));
  const part = nodes.length < entities.size ? `, showing the ${number(nodes.length)} most linked entities` : "";
  byId("graph-note").textContent = counted(edges.length, "link") + part;
  byId("zoom-in").onclick = () => moveGraph(1.6);
  byId("zoom-out").onclick = () => moveGraph(1 / 1.6);
  svg.onpointermove = (event) => event.buttons && moveGraph(1, -event.movementX, -event.movementY);
  // A pinch on a trackpad arrives as the wheel with Ctrl. The wheel alone scrolls the page.
  svg.onwheel = (event) => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      moveGraph(Math.exp(-Math.sign(event.deltaY) / 8));
    }
  };
  placeGraph();
  window.onresize = placeGraph;
}
