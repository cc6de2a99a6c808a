"use strict";
// The page's search. Text from the results reaches the page only as text.

const byId = (id) => document.getElementById(id);
const index = JSON.parse(byId("index").textContent);
const [form, found, matches, more] = ["search", "found", "matches", "more"].map(byId);
const FIELDS = ["text", "suite", "device", "outcome", "harm", "reason"];
const CLASSES = { PASS: "pass", WARN: "warn", "NOT RUN": "warn", KNOWN: "known", SKIP: "skip" };
const [FIRST_SHOWN, MORE_SHOWN] = [20, 200];
// A row is made once, so that it stays open from one search to the next.
const rows = new Map();
let matched = [];

const classOf = (word) => CLASSES[word] ?? "fail";
const harmOf = (outcome) => index.harms.find((harm) => harm.keyword === outcome.harm);
const nameOf = ([id, device]) => `${index.ids[id]}@${index.devices[device]}`;
const encoded = (text) => encodeURIComponent(text).replace(/%3A|%2F|%40/g, decodeURIComponent);

function newRow(test) {
  const [id, outcome, [text, command]] = [index.ids[test[0]], index.outcomes[test[2]], index.details[test[3]]];
  const harm = harmOf(outcome);
  const row = byId("row").content.firstElementChild.cloneNode(true);
  const set = (selector, values) => Object.assign(row.querySelector(selector) ?? {}, values);
  set(".word", { textContent: outcome.word, className: `word ${classOf(outcome.word)}` });
  set("code", { textContent: id });
  set(".harm", { textContent: harm?.word, className: harm?.is_grave ? "harm grave" : "harm", hidden: !harm });
  set(".tolerated", { hidden: !outcome.is_tolerated });
  set(".device", { textContent: index.devices[test[1]] });
  set(".aside", { textContent: `${(test[4] / 1000).toFixed(2)} s` });
  set("pre", { textContent: text });
  set("textarea", { textContent: command });
  set(".command", { hidden: !command });
  set(".link", { href: `#test=${encoded(nameOf(test))}`, ariaLabel: `Link to ${id}` });
  if (!text && !command) {
    const plain = Object.assign(document.createElement("div"), { className: "plain" });
    plain.append(...row.querySelector("summary").childNodes);
    row.querySelector("details").replaceWith(plain);
  }
  return row;
}

const rowOf = (test) => rows.get(test) ?? rows.set(test, newRow(test)).get(test);

// Ids, outcomes and details are shared by many tests, so each is looked at once.
function matching() {
  const [text, suite, device, outcome, harm, reason] = FIELDS.map((name) => form.elements[name].value);
  const inSuite = index.ids.map((id) => !suite || id.startsWith(`${suite}::`));
  const onDevice = index.devices.map((name) => !device || name === device);
  const place = index.reasons.indexOf(reason);
  const ended = index.outcomes.map((own) => {
    const words = ["", own.word, classOf(own.word) === "fail" && "failed", own.is_tolerated && "tolerated"];
    const harms = ["", own.harm, harmOf(own)?.is_grave && "grave"];
    return words.includes(outcome) && harms.includes(harm) && (!reason || own.reasons.includes(place));
  });
  let tests = index.tests.filter((test) => inSuite[test[0]] && onDevice[test[1]] && ended[test[2]]);
  for (const word of text.toLowerCase().split(/[\s@]+/).filter(Boolean)) {
    const holds = (own) => own.toLowerCase().includes(word);
    const [ids, devices, details] = [index.ids.map(holds), index.devices.map(holds), index.details.map((own) => own.some(holds))];
    tests = tests.filter((test) => ids[test[0]] || devices[test[1]] || details[test[3]]);
  }
  return tests;
}

function showMore(count) {
  const shown = found.childElementCount;
  found.append(...matched.slice(shown, shown + count).map(rowOf));
  more.hidden = matched.length <= shown + count;
  return found.children[shown];
}

// The test `first` leads the rows, if it matches.
function search(first) {
  matched = matching();
  if (matched.includes(first)) matched.unshift(...matched.splice(matched.indexOf(first), 1));
  matches.textContent = `${matched.length} of ${index.tests.length} tests match`;
  const reason = form.elements.reason.value;
  Object.assign(byId("unreason"), { textContent: `Only: ${reason}`, hidden: !reason });
  found.hidden = matched.length === 0;
  found.replaceChildren();
  showMore(FIRST_SHOWN);
}

function testNamed(name) {
  const [id, device] = name.split("@");
  const places = [index.ids.indexOf(id), index.devices.indexOf(device)];
  return index.tests.find((test) => test[0] === places[0] && (device === undefined || test[1] === places[1]));
}
