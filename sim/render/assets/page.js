// What the page does outside the viewer: sorting, enlarging, copying and printing.
"use strict";

document.documentElement.classList.add("live");

const byWords = new Intl.Collator(undefined, { numeric: true }).compare;

function valueOf(cell) {
  const value = parseFloat(cell.textContent.replaceAll(",", ""));
  return cell.classList.contains("number") && !Number.isNaN(value) ? value : undefined;
}

// Figures sort by their value. A cell with none goes last, whichever way the column is sorted.
function compareCells(one, other, direction) {
  const [first, second] = [one, other].map(valueOf);
  if (first !== undefined && second !== undefined) return direction * (first - second);
  if (first !== second) return first === undefined ? 1 : -1;
  return direction * byWords(one.textContent, other.textContent);
}

function sortBy(header) {
  const table = header.closest("table");
  const usual = header.classList.contains("number") ? "descending" : "ascending";
  const reversed = { ascending: "descending", descending: "ascending" };
  const order = reversed[header.getAttribute("aria-sort")] ?? usual;
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", order);
  const column = header.cellIndex;
  const direction = order === "ascending" ? 1 : -1;
  const rows = [...table.tBodies[0].rows];
  rows.sort((one, other) => compareCells(one.cells[column], other.cells[column], direction));
  table.tBodies[0].append(...rows);
}

for (const header of document.querySelectorAll(".sortable th")) {
  const button = document.createElement("button");
  button.type = "button";
  button.append(...header.childNodes);
  button.addEventListener("click", () => sortBy(header));
  header.append(button);
}

for (const figure of document.querySelectorAll("figure")) {
  figure.addEventListener("click", () => figure.classList.toggle("enlarged"));
}

document.getElementById("copy").addEventListener("click", async ({ target }) => {
  const command = document.querySelector(".command");
  getSelection().selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected: copy it by hand";
  }
});

// Paper cannot be unfolded.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll(".sheet:not([open]), .usual:not([open])");
  for (const details of folded) details.open = true;
  const fold = () => folded.forEach((details) => (details.open = false));
  addEventListener("afterprint", fold, { once: true });
});
