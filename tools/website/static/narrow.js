// A table that is wider than the page becomes a list: a block for each row, with its cells labelled.
const main = document.querySelector("main");

function label(table) {
  const titles = [...(table.tHead?.rows[0] ?? { cells: [] }).cells].map((cell) => cell.textContent.trim());
  for (const row of table.querySelectorAll("tbody tr")) {
    // A row that lacks its first cells shares them with the row above.
    const shift = row.cells.length > 1 ? titles.length - row.cells.length : 0;
    for (const cell of row.cells) cell.dataset.label = titles[cell.cellIndex + shift] ?? "";
  }
}

function fit() {
  const tables = [...main.querySelectorAll("table")];
  for (const table of tables) table.classList.remove("stacked");
  if (!matchMedia("(max-width: 767px)").matches) return;
  const isCut = (table) =>
    table.scrollWidth > table.clientWidth + 1 || table.offsetWidth > table.parentElement.clientWidth + 1;
  for (const table of tables.filter(isCut)) {
    label(table);
    table.classList.add("stacked");
  }
}

fit();
document.fonts.ready.then(fit);
addEventListener("resize", fit);
main.addEventListener("outputs", fit);
