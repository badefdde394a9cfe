// Draws one fight at a moment. It knows no rule: stage.py gives it every state.

const SQUARE = 100;
const TOKEN_RADIUS = 46;
// A rider is drawn this much smaller than a square, over a corner of its mount.
const RIDER_SCALE = 0.8;
const MOST_PIPS = 12;
// In pixels: a field narrower than this follows the fight closely, and no letter is smaller.
const NARROW_FIELD = 420;
const SMALLEST_LETTER = 11;

function svg(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

// Where a token is, and how large.
function spotOf(state) {
  const middle = (state.space * SQUARE) / 2;
  const offset = state.riding ? middle / 2 : 0;
  return {
    x: state.x * SQUARE + middle + offset,
    y: state.y * SQUARE + middle - offset,
    scale: state.riding ? RIDER_SCALE : state.space,
  };
}

// From the edge of one token into the other's, bowed so that a blow and its answer do not overlap.
function arrow(from, to, kind) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const edge = (spot, towards, depth) => [
    spot.x + Math.cos(towards) * TOKEN_RADIUS * spot.scale * depth,
    spot.y + Math.sin(towards) * TOKEN_RADIUS * spot.scale * depth,
  ];
  const start = edge(from, angle - 0.7, 0.8);
  const [x, y] = edge(to, angle + Math.PI + 0.7, 0.85);
  const barb = (turn) => [x - 24 * Math.cos(angle + turn), y - 24 * Math.sin(angle + turn)];
  const shaft = `M${start}L${x},${y}`;
  const head = `M${barb(0.5)}L${x},${y}L${barb(-0.5)}`;
  const group = svg("g", { class: kind });
  group.append(
    svg("path", { class: "outline", d: shaft + head }),
    svg("path", { class: "shaft", d: shaft }),
    svg("path", { d: head }),
  );
  return group;
}

class Stage {
  constructor(root, frames) {
    this.root = root;
    this.tokens = [...root.querySelectorAll(".token")];
    this.lanes = [...root.querySelectorAll(".fighter")];
    this.turns = [...root.querySelectorAll(".turn")];
    // A frame comes with only what has changed since the one before.
    let before = { states: [] };
    this.frames = frames.map((frame) => {
      const states = Object.assign([...before.states], frame.states);
      return (before = { ...before, ...frame, states });
    });
    this.number = -1;
    const story = this.part("story");
    story.addEventListener("scroll", () => this.cueMore());
    this.part("more").addEventListener("click", () => (story.scrollTop += story.clientHeight * 0.8));
  }

  part(name) {
    return this.root.querySelector(`.${name}`);
  }

  draw(moment, segment, length) {
    const number = this.frames.findLastIndex((frame) => frame.moment <= moment);
    const frame = this.frames[number];
    // The shorter fight of a pair stays as it ended.
    const over = number === this.frames.length - 1;
    const now = over ? frame.segment : segment;
    const fresh = frame.moment === moment;
    this.drawView(frame);
    this.part("lanes").style.setProperty("--now", `${(100 * now) / length}%`);
    this.root.classList.toggle("over", over);
    frame.states.forEach((state, place) => {
      const acting = fresh && frame.actor === place;
      this.drawToken(place, state, acting);
      this.drawLane(place, state, acting, now, over);
    });
    this.drawSquares(frame.squares);
    this.drawDeeds(fresh || over ? frame : null, this.frames[number - 1] ?? frame);
    this.tell(number);
  }

  drawView(frame) {
    const field = this.root.querySelector(".field svg");
    const view = field.clientWidth < NARROW_FIELD ? frame.closeView : frame.view;
    const pixelsAUnit = (field.getScreenCTM()?.a || 1) * new DOMMatrix(view).a;
    this.part("world").style.transform = view;
    field.style.setProperty("--least", `${SMALLEST_LETTER / pixelsAUnit}px`);
  }

  shareLeft(place, state) {
    return Math.min(Math.max(state.hp / this.lanes[place].dataset.most, 0), 1);
  }

  drawToken(place, state, acting) {
    const token = this.tokens[place];
    const { x, y, scale } = spotOf(state);
    const layer = state.riding ? "riding" : state.status;
    if (token.dataset.layer !== layer) {
      token.dataset.layer = layer;
      this.stack();
    }
    token.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    token.style.setProperty("--scale", scale);
    token.style.setProperty("--life", 100 * this.shareLeft(place, state));
    token.setAttribute("class", `token ${state.status}`);
    token.classList.toggle("prone", state.prone);
    token.classList.toggle("acting", acting);
  }

  // The fallen lie under the standing, and riders sit on top.
  stack() {
    const height = ({ dataset }) => ["standing", "riding"].indexOf(dataset.layer);
    this.part("tokens").append(...[...this.tokens].sort((one, other) => height(one) - height(other)));
  }

  drawLane(place, state, acting, segment, over) {
    const lane = this.lanes[place];
    lane.className = `lane fighter ${state.status}`;
    lane.classList.toggle("acting", acting);
    lane.querySelector(".notes").textContent = state.notes.join(", ");
    lane.querySelector(".health b").textContent = state.hp;
    lane.querySelector(".meter i").style.width = `${100 * this.shareLeft(place, state)}%`;

    const doing = !over && state.doing && segment <= state.doing.end ? state.doing : null;
    const label = doing ? doing.label + (doing.target && ` → ${doing.target}`) : "";
    const pips = lane.querySelector(".pips");
    lane.querySelector(".label").textContent = lane.querySelector(".doing").title = label;
    pips.className = `pips ${doing?.pursuit ?? ""}`;
    pips.replaceChildren();
    if (!doing) return;
    // A pip is a segment, or an equal share of a very long action.
    const length = doing.end - doing.start;
    const count = Math.min(length, MOST_PIPS);
    const spent = Math.floor(((segment - doing.start) * count) / length);
    for (let pip = 0; pip < count; pip++) {
      pips.appendChild(document.createElement("i")).className = pip < spent ? "spent" : "";
    }
  }

  drawSquares(squares) {
    const drawn = squares.map(([x, y, look, mark]) => {
      const transform = `translate(${x * SQUARE} ${y * SQUARE})`;
      const square = svg("g", { class: `ground ${look}`, transform });
      square.append(
        svg("path", { d: `M0 0H${SQUARE}V${SQUARE}H0z` }),
        svg("text", { x: SQUARE / 2, y: SQUARE / 2 }, mark),
      );
      return square;
    });
    this.part("squares").replaceChildren(...drawn);
  }

  // What was done in this turn: the ways walked, the blows, and the points lost.
  drawDeeds(frame, before) {
    const spots = frame?.states.map(spotOf) ?? [];
    const trails = spots.flatMap((spot, place) => {
      const [was, state] = [before.states[place], frame.states[place]];
      if (was.status === "away" || state.riding || (was.x === state.x && was.y === state.y)) return [];
      // A mount goes the way that its rider is told to have gone.
      const rider = frame.states.findIndex((own) => own.riding && own.x === state.x && own.y === state.y);
      const route = frame.routes[place] ?? frame.routes[rider] ?? [];
      const way = [spotOf(was), ...route.map(([x, y]) => spotOf({ ...state, x, y })), spot];
      return svg("path", { d: `M${way.map(({ x, y }) => `${x},${y}`).join("L")}` });
    });
    const strokes = (frame?.strokes ?? []).map(([actor, target, kind]) =>
      arrow(spots[actor], spots[target], kind),
    );
    const pops = Object.entries(frame?.pops ?? {}).map(([place, [words, tone]]) => {
      const { x, y, scale } = spots[place];
      const radius = TOKEN_RADIUS * scale;
      return svg("text", { class: tone, x: x + 0.45 * radius, y: y - 0.8 * radius }, words);
    });
    this.part("trails").replaceChildren(...trails);
    this.part("strokes").replaceChildren(...strokes);
    this.part("pops").replaceChildren(...pops);
  }

  tell(number) {
    const [first, last] = [Math.min(this.number, number), Math.max(this.number, number)];
    for (let own = Math.max(first, 0); own <= last; own++) {
      this.turns[own].classList.toggle("told", own <= number);
      this.turns[own].classList.toggle("current", own === number);
    }
    this.number = number;
    const [story, turn] = [this.part("story"), this.turns[number]];
    story.scrollTop = turn.offsetTop - Math.max((story.clientHeight - turn.offsetHeight) * 0.6, 0);
    this.cueMore();
  }

  cueMore() {
    const [story, turn] = [this.part("story"), this.turns[this.number]];
    const below = turn.offsetTop + turn.offsetHeight - story.scrollTop - story.clientHeight;
    this.part("more").hidden = below < 4;
  }
}
