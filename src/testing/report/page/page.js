// Draws the report from the run's JSON. The run's text only ever becomes text nodes.
"use strict";

const STATUSES = ["crash", "timeout", "fail", "xfail", "skip", "pass"]; // Worst first.
const FAILURES = STATUSES.slice(0, 3);
const ROWS_AT_ONCE = 250; // Laying out every row of a large run would take seconds.

const byId = (id) => document.getElementById(id);
const isFailure = (result) => FAILURES.includes(result.status);
const rank = (result) => STATUSES.indexOf(result.status);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function entry(map, key, make) {
  if (!map.has(key)) map.set(key, make());
  return map.get(key);
}

const checkbox = () => element("input", {type: "checkbox", checked: true, onchange: showMatrix});
const badge = (status, text = status) => element("span", {className: status}, text);

// A column is one device, or none, in one environment at one target. A row is one test's name.
function arrange(results) {
  const columns = new Map();
  const rows = new Map();
  for (const result of results) {
    const site = result.environment + (result.target === "local" ? "" : ` at ${result.target}`);
    const device = result.device || "no device";
    result.column = entry(columns, JSON.stringify([site, result.device]), () => (
      {site, device, name: `${site}, ${device}`, results: [], box: checkbox()}));
    result.column.results.push(result);
    entry(rows, result.name, () => []).push(result);
  }
  return [[...columns.values()], [...rows.values()]];
}

function showVerdict() {
  const count = (...statuses) => run.results.filter((r) => statuses.includes(r.status)).length;
  const failed = count(...FAILURES);
  const ran = run.results.length > count("skip");
  const verdict = failed ? `${failed} failed` : ran ? "No failures" : "No test ran";
  document.title = `${verdict} - ${document.title}`;
  byId("verdict").append(
    badge(failed || !ran ? "fail" : "pass", verdict),
    `, ${count("pass")} passed, ${count("skip")} skipped, ${count("xfail")} failed as expected, ` +
    `in ${run.summary.seconds.toFixed(1)} s`);
}

function showSummary() {
  const heading = (text) => element("th", {scope: "col"}, text);
  byId("summary").append(element("tr", {}, ...["Environment, device", ...STATUSES].map(heading)));
  for (const column of columns) {
    const counts = STATUSES.map((status) => {
      const count = column.results.filter((result) => result.status === status).length;
      return element("td", {className: count ? status : "dim"}, count || "-");
    });
    const name = element("td", {}, element("label", {}, column.box, " ", column.name));
    byId("summary").append(element("tr", {}, name, ...counts));
  }
  const files = run.environments.flatMap(
    (use) => [...use.libraries, ...use.headers].map((file) => `${use.name}: ${file}`));
  byId("files").append(element("pre", {}, [...new Set(files)].join("\n")));
  byId("files").hidden = files.length === 0;
}

function showFilters() {
  for (const [status, box] of statusBoxes) {
    if (run.results.some((result) => result.status === status)) {
      box.value = status;
      byId("statuses").append(element("label", {}, box, " ", badge(status)));
    }
  }
  for (const kind of new Set(run.results.map((result) => result.kind)))
    if (kind) byId("kind").append(element("option", {value: kind}, kind));
  byId("text").oninput = byId("kind").onchange = byId("differ").onchange = showMatrix;
  byId("filters").onsubmit = (event) => event.preventDefault();
  byId("more").onclick = showMoreRows;
}

// Findings and compilers' diagnostics stand out, and their source lines keep their columns.
function log(text) {
  const block = element("pre", {});
  for (const line of text.trimEnd().split("\n")) {
    const severity = /(?:^|: )(error|warning|note): /.exec(line)?.[1];
    const className = /^ *\d* \| /.test(line) ? "source" : severity;
    block.append(className ? element("span", {className}, line) : line, "\n");
  }
  return block;
}

function detailsOf(results, width) {
  const cell = element("td", {colSpan: width});
  for (const result of results) {
    const time = element("span", {className: "dim"}, ` ${result.seconds.toFixed(2)} s`);
    cell.append(element("h2", {}, badge(result.status), " ", result.column.name, time));
    if (result.message) cell.append(log(result.message));
    if (result.output) cell.append(element("small", {}, "Output"), log(result.output));
  }
  return element("tr", {className: "details"}, cell);
}

// A status, above the kinds of its findings.
function verdictOf(result) {
  const kinds = [...new Set(result.findings.map((finding) => finding.kind))];
  return [badge(result.status), ...kinds.map((kind) => element("small", {}, kind))];
}

function rowOf({results, worst}) {
  const button = element("button", {type: "button", ariaExpanded: "false"}, worst.name);
  // The folders of a suite's file would fill the line.
  const reason = element("small", {}, worst.message.split("\n", 1)[0].replace(/^\/[^:]*\//, ""));
  const cells = shown.columns.map((column) => element(
    "td", {}, ...results.filter((r) => r.column === column).flatMap(verdictOf)));
  const row = element("tr", {className: "test"}, element("td", {}, button, reason), ...cells);
  let details = null;
  row.onclick = () => {
    details?.remove();
    details = details ? null : detailsOf(results, cells.length + 1);
    if (details) row.after(details);
    button.ariaExpanded = String(details !== null);
  };
  return row;
}

function showMoreRows() {
  const next = shown.rows.slice(shown.drawn, shown.drawn + ROWS_AT_ONCE);
  byId("matrix").tBodies[0].append(...next.map(rowOf));
  shown.drawn += next.length;
  byId("more").hidden = shown.drawn === shown.rows.length;
  byId("count").textContent = `${shown.rows.length} of ${counted(rows.length, "test")}` +
    (byId("more").hidden ? "" : `; the first ${shown.drawn} are shown`);
}

function showMatrix() {
  const words = byId("text").value.toLowerCase().split(/\s+/).filter(Boolean);
  const kind = byId("kind").value;
  const textOf = (r) => r.text ??= `${r.name}\n${r.message}\n${r.output}`.toLowerCase();
  const matches = (r) => statusBoxes.get(r.status).checked && (!kind || r.kind === kind) &&
    words.every((word) => textOf(r).includes(word));
  const onlyDiffering = byId("differ").checked;

  shown = {columns: columns.filter((column) => column.box.checked), rows: [], drawn: 0};
  for (const row of rows) {
    const results = row.filter((result) => result.column.box.checked);
    if (results.some(matches) &&
        (!onlyDiffering || results.some((result) => result.status !== results[0].status)))
      shown.rows.push({results, worst: results.reduce((a, b) => rank(b) < rank(a) ? b : a)});
  }
  // Failures come first, and all else keeps the order of the run.
  shown.rows.sort((a, b) => isFailure(b.worst) - isFailure(a.worst));

  const headings = shown.columns.map(
    (column) => element("th", {scope: "col"}, column.site, element("small", {}, column.device)));
  byId("matrix").tHead.replaceChildren(element("tr", {}, element("th", {}, "Test"), ...headings));
  byId("matrix").tBodies[0].replaceChildren();
  byId("matrix").style.minWidth = `${headings.length * 11}em`;
  showMoreRows();
}

const run = JSON.parse(byId("run").textContent);
const [columns, rows] = arrange(run.results);
const statusBoxes = new Map(STATUSES.map((status) => [status, checkbox()]));
let shown;

showVerdict();
showSummary();
showFilters();
showMatrix();
if (shown.rows.length > 0 && isFailure(shown.rows[0].worst))
  byId("matrix").tBodies[0].rows[0].click();
