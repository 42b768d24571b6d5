// Fits outputs and tables to a narrow page. A table that is too wide becomes a list of its rows.
const main = document.querySelector("main");

const SHORT = 10; // characters in a cell that may share its line with others

// A row of titles may come anywhere: a report has one for each group of metrics.
function label(table) {
  let titles = [];
  for (const row of table.rows) {
    const cells = [...row.cells];
    if (cells.every((cell) => cell.tagName === "TH")) {
      row.classList.add("titles");
      titles = cells.map((cell, at) => cell.textContent.trim() || (titles[at] ?? ""));
    }
    // A data frame's row lacks its first cells if it shares them with the row above.
    const shift = cells[0]?.tagName === "TH" ? Math.max(titles.length - cells.length, 0) : 0;
    cells.forEach((cell, at) => {
      cell.dataset.label = titles[at + shift] ?? "";
      cell.classList.toggle("short", at > 0 && cell.textContent.trim().length <= SHORT);
    });
  }
}

// A browser would break a line between the two dashes of an arrow.
function keepArrowsWhole() {
  const arrow = /(?<=\s)(&lt;|o|-)-(&gt;|o|-)(?=\s)/g;
  for (const output of main.querySelectorAll(".result > pre")) {
    const marked = output.innerHTML.replace(arrow, '<span class="text-nowrap">$&</span>');
    if (marked !== output.innerHTML) output.innerHTML = marked;
  }
}

function fit() {
  keepArrowsWhole();
  const tables = [...main.querySelectorAll("table")];
  for (const table of tables) table.classList.remove("stacked");
  if (!matchMedia("(max-width: 767px)").matches) return;
  const right = (box) => box.getBoundingClientRect().right;
  const isCut = (table) =>
    table.scrollWidth > table.clientWidth + 1 || right(table) > right(table.closest(".rich, main")) + 1;
  for (const table of tables.filter(isCut)) {
    label(table);
    table.classList.add("stacked");
  }
}

fit();
document.fonts.ready.then(fit);
addEventListener("resize", fit);
main.addEventListener("outputs", fit);
