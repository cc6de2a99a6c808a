
// The address holds the search and one place, which is a part of the page or a test:
// #text=sub_buffer&outcome=failed&at=devices, or #test=ID@DEVICE. A link that names only a place keeps the search.

const searched = () => FIELDS.map((name) => [name, form.elements[name].value]).filter(([, value]) => value);
const address = (place = []) => `#${[...searched(), ...place].map(([name, value]) => `${name}=${encoded(value)}`).join("&")}`;
// The links that were followed, by the time, so that going back can give them the focus again.
const followed = new Map();

function setSearch(asked, first) {
  const before = address();
  FIELDS.forEach((name) => (form.elements[name].value = asked.get(name) ?? ""));
  // A word that a list lacks would leave it blank.
  form.querySelectorAll("select").forEach((list) => (list.selectedIndex = Math.max(list.selectedIndex, 0)));
  if (first || address() !== before || !matches.textContent) search(first);
}

// Opens what hides a part, and moves the focus and the window to it.
function reveal(part, top) {
  const fold = part.matches(".test") ? part.querySelector("details") : part.closest("details");
  for (let own = fold; own; own = own.parentElement.closest("details")) own.open = true;
  const target = fold?.firstElementChild ?? part.querySelector("h2, .plain") ?? part;
  if (!target.matches("summary")) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  (top ?? target).scrollIntoView();
}

// A failure has its row under its cause, and any other test has one in the search.
function revealTest(name) {
  const test = testNamed(name);
  const row = test && (byId(`test=${nameOf(test)}`)?.closest(".test") ?? rowOf(test));
  if (row?.isConnected) return reveal(row);
  setSearch(new URLSearchParams({ text: name }), test);
  reveal(row ?? matches, byId("tests"));
}

function parsed(hash) {
  return new URLSearchParams(hash.includes("=") ? hash.slice(1) : `at=${hash.slice(1)}`);
}

// Goes where a link leads, and gives the address of what is shown then.
function follow(hash) {
  const asked = parsed(hash);
  const isSearch = FIELDS.some((name) => asked.has(name));
  setSearch(isSearch ? asked : new Map(searched()));
  const [test, part] = [asked.get("test"), byId(asked.get("at"))];
  if (test) revealTest(test);
  else if (part) reveal(part);
  else if (isSearch) reveal(matches, byId("tests"));
  return address(test ? [["test", test]] : part ? [["at", part.id]] : []);
}

function searchAnew() {
  search();
  history.replaceState({}, "", address());
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  // A row's own link only puts the row in the address.
  if (link.matches(".link")) return history.replaceState({}, "", address([...parsed(link.hash)]));
  const left = Date.now();
  followed.set(left, link);
  history.replaceState({ left }, "");
  // The entry is added before the window moves, so that going back finds the window where it was.
  history.pushState({}, "", link.hash);
  history.replaceState({}, "", follow(link.hash));
});
// The browser makes its own jump after this event, so the page's must wait. An entry with no state is an address that was typed.
window.addEventListener("popstate", ({ state }) => {
  if (state) setSearch(parsed(location.hash));
  setTimeout(() => {
    if (followed.has(state?.left)) followed.get(state.left).focus({ preventScroll: true });
    else history.replaceState({}, "", follow(location.hash));
  });
});
form.addEventListener("input", searchAnew);
form.addEventListener("submit", (event) => event.preventDefault());
byId("unreason").addEventListener("click", () => {
  form.elements.reason.value = "";
  form.elements.text.focus();
  searchAnew();
});
more.addEventListener("click", () => showMore(MORE_SHOWN).querySelector("summary, a").focus());
// The browser's own jump to the address, and its memory of the form, are over by then.
window.addEventListener("pageshow", ({ persisted }) => persisted || follow(location.hash));
