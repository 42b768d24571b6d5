// The traffic between the page and Python. It is served in one piece with page.js.
const TYPING_PAUSE = 120; // milliseconds

// Sends the user's actions in order, and knows whether the answers are those to the last one.
class Session extends EventTarget {
  #sent = 0;
  #typing;
  #entry;

  constructor(model) {
    super();
    this.model = model;
    for (const answer of ["form", "results"]) model.on(answer, () => this.#tell());
  }

  // "form" or "results", if it shows all that the user has done.
  current(answer) {
    return !this.#typing && this.model[answer].number === this.#sent ? this.model[answer] : null;
  }

  async awaited(answer) {
    this.#flush();
    while (!this.current(answer)) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
    return this.current(answer);
  }

  send(message) {
    this.#flush();
    this.model.send_msg({ ...message, number: ++this.#sent, entry: this.#entry.name });
    this.#tell();
  }

  type({ name, value }) {
    if (this.#typing?.name !== name) this.#flush();
    clearTimeout(this.#typing?.timer);
    this.#typing = { name, value, timer: setTimeout(() => this.#flush(), TYPING_PAUSE) };
    this.#tell();
  }

  // Begins an entry of the browser's history, so that Back returns to the present state.
  step() {
    this.#flush();
    history.pushState(this.#newEntry(), "");
    this.dispatchEvent(new Event("step"));
  }

  // Shows the state of the present entry. One that the browser made, for a link, has no name yet.
  open() {
    this.#flush();
    if (history.state?.name) this.#entry = history.state;
    else history.replaceState(this.#newEntry(), "");
    this.dispatchEvent(new Event("step"));
    this.send({ action: "open", value: location.hash.slice(1) });
  }

  get canUndo() {
    return this.#entry?.depth > 0;
  }

  #newEntry() {
    return (this.#entry = { name: String(Math.random()), depth: (this.#entry?.depth ?? -1) + 1 });
  }

  #flush() {
    if (!this.#typing) return;
    const { name, value, timer } = this.#typing;
    clearTimeout(timer);
    this.#typing = undefined;
    this.send({ action: "set", name, value });
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

// Calls back once with each answer that is current.
function follow(session, answer, update) {
  let shown;
  session.addEventListener("change", () => {
    const current = session.current(answer);
    if (current && current !== shown) update((shown = current));
  });
}
