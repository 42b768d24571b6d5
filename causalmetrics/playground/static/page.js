// The browser's half of causalmetrics.playground.page.Page. `Session` and `follow` are session.js's.
const TEXT_FIELDS = "textarea, input[name]";
const STEPS = ["set", "swap", "convert"]; // the buttons whose work can be undone
const OFFLINE = "The playground's server has stopped. Start it again, and reload this page.";

function reveal(element) {
  element.scrollIntoView({ block: "nearest" });
}

function unfold(field) {
  const fold = field.closest("details");
  if (fold) fold.open = true;
}

function notify(root, text) {
  const notice = root.querySelector(".notice");
  notice.textContent = text;
  if (text) reveal(notice);
}

// Replaces a region's content, and keeps the keyboard's place and the list's scroll position.
const contents = new WeakMap();
function fill(region, html) {
  if (contents.get(region) === html) return;
  contents.set(region, html);
  const focused = region.querySelector(":focus");
  const old = region.querySelector("ol");
  const scrolled = old?.scrollTop;
  region.innerHTML = html;
  const list = region.querySelector("ol");
  if (list && list.style.counterReset === old?.style.counterReset) list.scrollTop = scrolled;
  if (list) scrollToChosen(list);
  if (!focused) return;
  const buttons = [...region.querySelectorAll("button")];
  const twin = buttons.find((button) => button.dataset.value === focused.dataset.value);
  (twin ?? buttons[0])?.focus({ preventScroll: true });
}

function scrollToChosen(list) {
  const item = list.querySelector("[aria-pressed=true]")?.parentElement;
  if (!item) return;
  const lowest = item.offsetTop + item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, lowest));
}

// A text field is replaced whole, or the browser's own undo would mix its old text into the new.
function setField(field, value) {
  if (field.value === value) return;
  if (value) unfold(field);
  if (!field.matches(TEXT_FIELDS)) return void (field.value = value);
  const fresh = field.cloneNode();
  const focused = field.matches(":focus");
  fresh.value = fresh.defaultValue = value;
  field.replaceWith(fresh);
  fresh.dispatchEvent(new Event("scroll"));
  if (focused) fresh.focus({ preventScroll: true });
}

function connectForm(root, session) {
  const named = (name) => root.querySelector(`[name=${name}]`);
  const example = named("example");
  follow(session, "form", ({ fields, absent, files, regions, notice, fragment }) => {
    for (const [name, value] of Object.entries(fields)) setField(named(name), value);
    for (const field of root.querySelectorAll(".options [name]")) {
      field.parentElement.hidden = absent.includes(field.name);
    }
    for (const editor of root.querySelectorAll("[data-editor]")) {
      editor.querySelector(".file").textContent = files[editor.dataset.editor] ?? "";
    }
    for (const name in regions) fill(root.querySelector(`[data-form=${name}]`), regions[name]);
    notify(root, notice);
    history.replaceState(history.state, "", `#${fragment}`);
  });
  root.addEventListener("input", ({ target }) => {
    const { name, value } = target;
    if (target.matches("select")) {
      session.step();
      session.send(target === example ? { action: "example", value } : { action: "set", name, value });
    } else if (target.matches(TEXT_FIELDS)) {
      if (target.matches("textarea") && example.value) {
        // Leaving an example may clear its settings, so that is a step, before this keystroke.
        const before = target.defaultValue;
        session.step();
        target.defaultValue = before;
        example.value = "";
      }
      session.type(target);
    }
  });
}

function connectUndo(root, session) {
  const button = root.querySelector(".undo");
  const undo = () => session.canUndo && !button.disabled && history.back();
  button.onclick = undo;
  session.addEventListener("step", () => {
    button.disabled = !session.canUndo;
    for (const field of root.querySelectorAll(TEXT_FIELDS)) field.defaultValue = field.value;
  });
  // What was typed since the last step is the browser's to undo.
  window.addEventListener("keydown", (event) => {
    const command = (event.ctrlKey || event.metaKey) && !event.shiftKey;
    if (!command || event.key.toLowerCase() !== "z") return;
    const fields = [...root.querySelectorAll(TEXT_FIELDS)];
    if (fields.some((field) => field.value !== field.defaultValue)) return;
    event.preventDefault();
    if (!event.repeat) undo();
  });
  window.addEventListener("popstate", () => session.open());
}

function connectEditor(root, editor, session) {
  const side = editor.dataset.editor;
  const [mark, foot, picker] = [".mark", ".foot", "[type=file]"].map((selector) =>
    editor.querySelector(selector),
  );
  const scrolled = ({ target }) => {
    mark.style.setProperty("--left", `${target.scrollLeft}px`);
    mark.style.setProperty("--top", `${target.scrollTop}px`);
  };
  mark.parentElement.addEventListener("scroll", scrolled, { capture: true });
  follow(session, "results", ({ editors }) => {
    const { foot: html = "", invalid = false, line, column } = editors?.[side] ?? {};
    fill(foot, html);
    for (const { dataset } of foot.querySelectorAll("[data-focus]")) {
      unfold(root.querySelector(`[name=${dataset.focus}]`));
    }
    editor.querySelector("textarea").ariaInvalid = String(invalid);
    mark.hidden = !line;
    mark.style.setProperty("--line-number", line);
    mark.style.setProperty("--column", column ?? 1);
  });

  editor.querySelector(".upload").onclick = () => picker.click();
  picker.onchange = () => {
    const [file] = picker.files;
    if (!file) return;
    const limit = session.model.max_upload;
    const refuse = (reason) => notify(root, `${file.name} was not read. ${reason}`);
    const reader = new FileReader();
    reader.onerror = () => refuse(reader.error.message);
    reader.onload = () => {
      const value = reader.result.split(";base64,")[1] ?? "";
      session.step();
      session.send({ action: "upload", side, name: file.name, value });
    };
    if (file.size <= limit) reader.readAsDataURL(file);
    else refuse(`The playground takes ${limit / 1e6} MB. Use the library for more.`);
    picker.value = ""; // so that the same file can be chosen again
  };
}

// The list of scores is one stop for the Tab key, and the arrow keys move within it.
function connectScores(region, session) {
  follow(session, "results", () => {
    for (const row of region.querySelectorAll("button")) row.tabIndex = row.ariaPressed === "true" ? 0 : -1;
  });
  region.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    const rows = [...region.querySelectorAll("button")];
    rows[rows.indexOf(event.target) + step]?.focus();
    event.preventDefault();
  };
}

function connectResults(root, session, bokehDocument) {
  const status = root.querySelector(".status div");
  follow(session, "results", ({ phase, regions = {}, refusal = "" }) => {
    for (const name in regions) fill(root.querySelector(`[data-region=${name}]`), regions[name]);
    fill(status, refusal);
    root.dataset.shown = phase;
    for (const button of root.querySelectorAll("[data-export]")) button.disabled = phase !== "fresh";
    window.dispatchEvent(new Event("playground-answered"));
  });
  session.addEventListener("change", () => {
    if (root.dataset.phase !== "offline") root.dataset.phase = session.current("results")?.phase ?? "busy";
  });
  bokehDocument.on_event("connection_lost", () => {
    root.dataset.phase = root.dataset.shown = "offline";
    status.textContent = OFFLINE;
    for (const control of root.querySelectorAll("button, select")) control.disabled = true;
    for (const field of root.querySelectorAll(TEXT_FIELDS)) field.readOnly = true;
  });
}

async function copy(button, text) {
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    window.prompt("This page may not use the clipboard. Copy from here:", text);
  }
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// An export waits for the answer to the last action. If that is a refusal, the page shows it.
function connectExports(root, session) {
  const link = root.querySelector("[data-link]");
  link.onclick = async () => {
    const { fragment } = await session.awaited("form");
    if (fragment) copy(link, new URL(`#${fragment}`, location.href).href);
    else notify(root, "These graphs are too large for a link. Copy code holds them whole.");
  };
  for (const button of root.querySelectorAll("[data-export]")) {
    const name = button.dataset.export;
    button.onclick = async () => {
      const { exports } = await session.awaited("results");
      if (!exports) reveal(root.querySelector(".status"));
      else if (name === "code") copy(button, exports[name]);
      else download(name, exports[name]);
    };
  }
}

function connectButtons(root, session) {
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const { action, focus } = button?.dataset ?? {};
    if (STEPS.includes(action)) session.step();
    if (action) session.send({ ...button.dataset });
    if (action === "metric") reveal(root.querySelector("[data-region=heading]"));
    if (action === "mistake") reveal(root.querySelector(".picture"));
    if (focus) {
      const field = root.querySelector(`[name=${focus}]`);
      unfold(field);
      field.focus();
    }
    if (button?.matches(".enlarge")) button.ariaPressed = String(root.classList.toggle("enlarged"));
  });
}

export function render({ model, view }) {
  const root = Object.assign(document.createElement("div"), { className: "playground" });
  const session = new Session(model);
  root.innerHTML = model.markup;
  for (const link of model.docs ? root.querySelectorAll("[data-docs]") : []) {
    link.href = model.docs + link.dataset.docs;
  }
  connectForm(root, session);
  connectUndo(root, session);
  connectResults(root, session, view.model.document);
  connectScores(root.querySelector("[data-region=scores]"), session);
  for (const editor of root.querySelectorAll("[data-editor]")) connectEditor(root, editor, session);
  connectExports(root, session);
  connectButtons(root, session);
  session.open();
  return root;
}
