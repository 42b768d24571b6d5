// Makes a page's code cells editable and runnable. Python loads at the first click on Run.
const { module, needs } = document.querySelector(".page-actions")?.dataset ?? {};
const cells = new Map(); // the number of a cell in the notebook -> its element
let worker, notebook, stopRunning;

function element(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

function textOf(cell) {
  const code = cell.querySelector("code");
  return code.innerText || code.textContent; // folded code has no innerText
}

// The notebook's code up to a cell, hidden cells included, as the reader has edited it.
async function cellsUpTo(last) {
  notebook ??= await (await fetch(document.querySelector("a.notebook").href)).json();
  return notebook.cells.slice(0, last + 1).flatMap(({ source, cell_type }, number) => {
    const stored = [source].flat().join("");
    if (cell_type !== "code" || /^#\s?\|\s*eval: *false/m.test(stored)) return [];
    const cell = cells.get(number);
    return [{ cell, source: cell ? textOf(cell) : stored }];
  });
}

// A cell runs after those above it. A docstring's example runs by itself, as its test does.
async function outputsOf(cell, stored) {
  if (!cell.dataset.cell) return ask({ module, session: textOf(cell), stored: stored.code });
  const sent = await cellsUpTo(Number(cell.dataset.cell));
  const outputs = await ask({ cells: sent.map(({ source }) => source) });
  return outputs.map((output) => ({ ...output, culprit: sent[output.earlier] }));
}

function ask(message) {
  worker ??= new Worker(new URL("../runtime/live-worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(JSON.parse(data));
    worker.onerror = () => reject(new Error("Python did not load. Run the cell to try again."));
    worker.postMessage(JSON.stringify(message));
  });
}

// Says that a cell further up has failed, with the way there if the page shows it.
function blame({ text, culprit }) {
  const notice = element("p", "notice", "This cell did not run, because an earlier cell fails. ");
  if (culprit.cell) {
    const button = notice.appendChild(element("button", "culprit", "Go to that cell"));
    button.onclick = () => {
      culprit.cell.closest("details")?.setAttribute("open", "");
      culprit.cell.querySelector("code").focus();
    };
  }
  return [notice, element("pre", "error", text)];
}

function outputElements(output, stored) {
  const { kind, text } = output;
  if (output.culprit) return blame(output);
  if (kind === "html") return [Object.assign(element("div", "rich"), { innerHTML: text })];
  if (kind !== "unavailable") return [element("pre", kind, text)];
  const kept = stored.outputs.length ? " Below is the stored output of the unedited page." : "";
  const advice = `Download the notebook to run it.${kept}`;
  const notice = element("p", "notice", `This needs ${text}, which cannot run in this page. ${advice}`);
  return [notice, ...stored.outputs];
}

// What a cell and those below it show is no longer what their code gives.
function markStale(edited) {
  const first = Number(edited.dataset.cell);
  edited.classList.add("stale");
  for (const [number, cell] of cells) if (number > first) cell.classList.add("stale");
}

async function run(cell, button, result, stored) {
  const again = button.textContent === "Stop";
  await stopRunning?.();
  if (again) return;
  const stopped = Promise.withResolvers();
  const finished = Promise.withResolvers();
  stopRunning = () => (stopped.resolve([{ kind: "fatal", text: "Stopped." }]), finished.promise);
  button.textContent = "Stop";
  cell.dataset.status = worker ? "Running…" : "Loading Python…";
  const answered = outputsOf(cell, stored);
  const failed = (error) => [{ kind: "fatal", text: error.message }];
  const outputs = await Promise.race([stopped.promise, answered]).catch(failed);
  if (outputs.some(({ kind }) => kind === "fatal")) worker = void worker?.terminate();
  result.replaceChildren(...outputs.flatMap((output) => outputElements(output, stored)));
  result.dispatchEvent(new Event("outputs", { bubbles: true }));
  cell.classList.remove("stale");
  button.textContent = "Run";
  cell.dataset.status = outputs.length ? "" : "Done";
  stopRunning = undefined;
  finished.resolve();
}

for (const block of document.querySelectorAll(".reference div.sourceCode")) {
  if (!block.textContent.trim().startsWith(">>>")) continue;
  const outer = block.closest(".code-copy-outer-scaffold") ?? block;
  const cell = element("div", "live");
  outer.replaceWith(cell);
  cell.append(outer);
}

for (const cell of document.querySelectorAll(".live")) {
  const code = cell.querySelector("code");
  const button = element("button", "run", "Run");
  const result = cell.querySelector(".result") ?? cell.appendChild(element("div", "result"));
  const stored = { code: code.textContent, outputs: [...result.children] };
  if (cell.dataset.cell) cells.set(Number(cell.dataset.cell), cell);
  code.querySelectorAll("a").forEach((lineAnchor) => lineAnchor.remove());
  Object.assign(code, { contentEditable: "plaintext-only", spellcheck: false });
  Object.assign(code, { role: "textbox", ariaMultiLine: "true", ariaLabel: "Python code" });
  result.ariaLive = "polite";
  button.title = "Edit the code, then run it here (Shift+Enter)";
  button.onclick = () => run(cell, button, result, stored);
  code.oninput = () => markStale(cell);
  code.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    button.click();
  };
  result.before(button);
  const text = JSON.parse(needs)[cell.dataset.cell ?? stored.code];
  if (text) result.replaceChildren(...outputElements({ kind: "unavailable", text }, stored));
}
