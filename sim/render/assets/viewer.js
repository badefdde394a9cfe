// The viewer's clock and controls. A show is one fight, or two that play in step.

const MILLISECONDS_A_TURN = 750;

class Show {
  constructor(root) {
    const { steps, length, stages } = JSON.parse(root.querySelector("script").textContent);
    this.root = root;
    this.steps = steps.map(([moment, segment]) => ({ moment, segment }));
    this.last = steps.length - 1;
    this.length = length;
    this.stages = [...root.querySelectorAll(".stage")].map((own, n) => new Stage(own, stages[n]));
    this.slider = root.querySelector("input");
    this.slider.max = this.last;
    this.listen();
    this.seek(0);
  }

  go(step) {
    this.step = Math.min(Math.max(step, 0), this.last);
    const { moment, segment } = this.steps[this.step];
    const clock = this.step ? `Segment ${segment} of ${this.steps[this.last].segment}` : "The start";
    this.slider.value = this.step;
    this.slider.setAttribute("aria-valuetext", clock);
    this.root.querySelector(".clock").textContent = clock;
    for (const stage of this.stages) stage.draw(moment, segment, this.length);
  }

  // Any move by hand stops the playing.
  seek(step) {
    this.pause();
    this.go(step);
  }

  seekMoment(moment) {
    this.seek(this.steps.findIndex((step) => step.moment === Number(moment)));
  }

  // To the end of a segment, or of the last one before it in which anything happened.
  seekSegment(segment) {
    this.seek(this.steps.findLastIndex((step) => step.segment <= segment));
  }

  nextSegment() {
    this.seekSegment(this.steps[Math.min(this.step + 1, this.last)].segment);
  }

  previousSegment() {
    this.seekSegment(this.steps[this.step].segment - 1);
  }

  play() {
    this.go(this.step === this.last ? 0 : this.step + 1);
    if (this.step === this.last) return this.pause();
    const wait = MILLISECONDS_A_TURN / this.root.querySelector("select").value;
    this.setTimer(setTimeout(() => this.play(), wait));
  }

  pause() {
    clearTimeout(this.timer);
    this.setTimer(null);
  }

  toggle() {
    if (this.timer) this.pause();
    else this.play();
  }

  setTimer(timer) {
    this.timer = timer;
    this.root.classList.toggle("playing", timer !== null);
    this.root.querySelector(".play").setAttribute("aria-label", timer ? "Pause" : "Play");
  }

  listen() {
    const on = (selector, type, listener) =>
      this.root.querySelectorAll(selector).forEach((own) => own.addEventListener(type, listener));
    on(".play", "click", () => this.toggle());
    on(".back", "click", () => this.seek(this.step - 1));
    on(".on", "click", () => this.seek(this.step + 1));
    on("input", "input", () => this.seek(Number(this.slider.value)));
    // A finger may be about to scroll the page, so it seeks only once it moves sideways or lifts.
    on(".track", "click", (event) => this.scrub(event));
    on(".track", "pointermove", (event) => event.buttons === 1 && this.scrub(event));
    addEventListener("resize", () => this.go(this.step));
    on(".story", "click", ({ target }) => {
      const turn = target.closest(".turn");
      if (!turn || !getSelection().isCollapsed) return;
      this.seekMoment(turn.dataset.moment);
    });
    on(".parting", "click", ({ target }) => this.seekMoment(target.value));
    this.root.addEventListener("keydown", (event) => this.press(event));
    // A button that kept the focus after a click would take Space for itself.
    this.root.addEventListener("click", ({ target, detail }) => {
      if (detail && target.closest("button")) this.root.focus({ preventScroll: true });
    });
  }

  scrub({ currentTarget, clientX }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    this.seekSegment(Math.round(((clientX - left) / width) * this.length));
  }

  press(event) {
    const { key, shiftKey, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target.matches("select")) return;
    if (key === " " && target.matches("button")) return;
    const action = {
      " ": () => this.toggle(),
      ArrowLeft: () => (shiftKey ? this.previousSegment() : this.seek(this.step - 1)),
      ArrowRight: () => (shiftKey ? this.nextSegment() : this.seek(this.step + 1)),
      Home: () => this.seek(0),
      End: () => this.seek(this.last),
    }[key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}

const shows = [...document.querySelectorAll(".show")].map((root) => new Show(root));
const tabs = [...document.querySelectorAll("[role=tab]")];

function choose(chosen) {
  shows.forEach((show, place) => {
    tabs[place].setAttribute("aria-selected", place === chosen);
    tabs[place].tabIndex = place === chosen ? 0 : -1;
    show.root.classList.toggle("chosen", place === chosen);
    show.seek(show.step);
  });
}

tabs.forEach((tab, place) => {
  // After a click the keys drive the fight; from the keyboard, the arrows go on choosing one.
  tab.addEventListener("click", () => {
    choose(place);
    shows[place].root.focus({ preventScroll: true });
  });
  tab.addEventListener("keydown", ({ key }) => {
    const move = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
    if (!move) return;
    const next = (place + move) % tabs.length;
    choose(next);
    tabs[next].focus();
  });
});
choose(0);

// Paper shows how each fight ended.
addEventListener("beforeprint", () => {
  const steps = shows.map((show) => show.step);
  for (const show of shows) show.seek(show.last);
  const restore = () => shows.forEach((show, place) => show.seek(steps[place]));
  addEventListener("afterprint", restore, { once: true });
});
