"use strict";
// The page's search. Text from the results reaches the page only as textContent.

const index = JSON.parse(document.getElementById("index").textContent);
const [form, found, matches, more] = ["search", "found", "matches", "more"].map((id) => document.getElementById(id));
const FIELDS = ["text", "suite", "device", "outcome"];
const CLASSES = { PASS: "pass", WARN: "warn", "NOT RUN": "warn", KNOWN: "known", SKIP: "skip" };
const FIRST_SHOWN = 20;
let shown = FIRST_SHOWN;

const classOf = (word) => CLASSES[word] ?? "fail";

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function row([id, device, word, details, milliseconds]) {
  const text = index.details[details];
  const summary = element(text ? "summary" : "div", "", "");
  summary.append(
    element("span", `word ${classOf(index.words[word])}`, index.words[word]),
    element("code", "", index.ids[id]),
    element("span", "device", index.devices[device]),
    element("span", "number", `${(milliseconds / 1000).toFixed(2)} s`),
  );
  const whole = element(text ? "details" : "div", "test", "");
  whole.append(summary, ...(text ? [element("pre", "", text)] : []));
  return whole;
}

// Ids and details are shared by many tests, so each is looked at once.
function matching() {
  const [text, suite, device, outcome] = FIELDS.map((name) => form.elements[name].value);
  const inSuite = index.ids.map((id) => !suite || id.startsWith(`${suite}::`));
  const onDevice = index.devices.map((name) => !device || name === device);
  const ended = index.words.map((word) => !outcome || word === outcome || (outcome === "failed" && classOf(word) === "fail"));
  let tests = index.tests.filter((test) => inSuite[test[0]] && onDevice[test[1]] && ended[test[2]]);
  for (const word of text.toLowerCase().split(/[\s@]+/).filter(Boolean)) {
    const holding = (texts) => texts.map((own) => own.toLowerCase().includes(word));
    const [ids, devices, details] = [index.ids, index.devices, index.details].map(holding);
    tests = tests.filter((test) => ids[test[0]] || devices[test[1]] || details[test[3]]);
  }
  return tests;
}

function show(count) {
  const tests = matching();
  shown = count;
  matches.textContent = `${tests.length} of ${index.tests.length} tests match`;
  found.replaceChildren(...tests.slice(0, shown).map(row));
  found.hidden = tests.length === 0;
  more.hidden = tests.length <= shown;
}

// A search can be linked to: #text=sub_buffer&outcome=failed
function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  if (FIELDS.some((name) => asked.has(name))) {
    FIELDS.forEach((name) => (form.elements[name].value = asked.get(name) ?? ""));
    document.getElementById("tests").scrollIntoView();
  }
  show(FIRST_SHOWN);
}

form.addEventListener("input", () => {
  history.replaceState(null, "", `#${new URLSearchParams(new FormData(form))}`);
  show(FIRST_SHOWN);
});
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => show(shown + 200));
window.addEventListener("hashchange", followAddress);
document.addEventListener("click", ({ target }) => target.closest("a")?.hash === location.hash && followAddress());
followAddress();
