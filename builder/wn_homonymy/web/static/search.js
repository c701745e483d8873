// Search with no server, from one table for each initial. Enter opens only the word that was typed, its one
// uninflected form, or the suggestion that was chosen.
{
  const form = document.querySelector("form[role=search]");
  const input = form.elements.q;
  const root = form.getAttribute("action").replace(/words\/$/, "");
  const parameters = new URLSearchParams(location.search);
  const SHOWN = 10;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // Words and their pages, as in reading/forms.py and emit/iris.py.

  const fold = (text) => text.normalize("NFC").toLowerCase().replaceAll("’", "'").replace(/[\s_]+/g, " ").trim();
  const plain = (text) => fold(text).normalize("NFD").replace(/\p{M}/gu, "");

  function address(wordform) {
    const hex = (letter) => [...new TextEncoder().encode(letter)].map((byte) => `_${byte.toString(16).padStart(2, "0")}`).join("");
    const name = wordform.replace(/[^a-z0-9-]/gu, hex);
    return `${root}word/${/^((con|prn|aux|nul|com\d|lpt\d|index|)$|[_-])/.test(name) ? "w__" : ""}${name}/`;
  }

  async function load(initial) {
    const table = await (await fetch(`${root}search/${initial}.json`, { signal: AbortSignal.timeout(15000) })).json();
    const words = Object.entries(table.words).map(([form, facts]) => ({ form, key: plain(form), facts, lemmas: +facts.match(/\d+/) }));
    return { ...table, words, irregular: new Map(Object.entries(table.irregular)) };
  }

  const tables = new Map();

  function tableFor(typed) {
    const initial = plain(typed).match(/^[a-z]/)?.[0] ?? "other";
    if (!tables.has(initial)) tables.set(initial, load(initial).catch(() => void tables.delete(initial)));
    return tables.get(initial);
  }

  // The wordforms with a page that this is a form of. In a phrase, any one word may be inflected.
  async function uninflected(table, key) {
    const irregular = (form) => (table.irregular.get(form) ?? []).map((stem) => [stem, ""]);
    const regular = (form) =>
      table.endings
        .filter(([ending]) => form.endsWith(ending) && form.length > 2 && !form.endsWith("ss"))
        .map(([ending, start, pos]) => [form.slice(0, -ending.length) + start, pos]);
    const words = key.split(" ");
    const stems = words.flatMap((word, place) =>
      [...irregular(word), ...regular(word)].map(([stem, pos]) => [words.with(place, stem).join(" "), pos]),
    );
    const found = new Set();
    for (const [stem, pos] of [...irregular(key), ...stems]) {
      const word = stem && stem !== key && (await tableFor(stem))?.words.find((word) => word.form === stem);
      if (word?.lemmas && word.facts.includes(pos)) found.add(stem);
    }
    return [...found];
  }

  // The fewest letters to add, drop, change or swap.
  function distance(a, b) {
    const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= a.length; i++) {
      const row = (rows[i] = [i]);
      for (let j = 1; j <= b.length; j++) {
        const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
        row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]), swap);
      }
    }
    return rows[a.length][b.length];
  }

  function closeTo(table, key) {
    const most = Math.min(2, Math.floor(key.length / 3));
    const near = table.words.filter((word) => word.lemmas && Math.abs(word.key.length - key.length) <= most);
    const found = near.map((word) => [distance(word.key, key), word]).filter(([steps]) => steps <= most);
    return found.sort((a, b) => a[0] - b[0] || b[1].lemmas - a[1].lemmas).slice(0, SHOWN).map(([, word]) => word.form);
  }

  // The page to open, or else why there is none and what to offer. With no table, the address has to decide.
  async function lookUp(typed) {
    const table = await tableFor(typed);
    if (!table) return { page: address(fold(typed)), why: "The list of words did not load, so no other spelling can be offered.", offers: [] };
    const key = plain(typed);
    const unhyphenated = key.replaceAll("-", " ");
    const alike = [(word) => word.form === fold(typed), (word) => word.key === key, (word) => word.key.replaceAll("-", " ") === unhyphenated];
    const same = alike.map((is) => table.words.filter(is)).find((words) => words.length) ?? [];
    const own = same.find((word) => word.lemmas);
    if (own) return { page: address(own.form) };
    const stems = await uninflected(table, key);
    const isMeant = same.length && (typed !== typed.toLowerCase() || key.includes(" ")); // Wales is no wale
    if (stems.length === 1 && !isMeant) return { page: `${address(stems[0])}?${new URLSearchParams({ from: typed })}` };
    if (same.length) return { why: `It is in the wordnet. ${table.scope}`, offers: stems };
    if (stems.length) return { why: "It may be a form of several words.", offers: stems };
    const named = key.match(/^(.+?)(%\d:|-\d+$)/)?.[1];
    if (named) return { why: "It looks like a sense key or a lemma id. Pages are by word.", offers: closeTo(table, named).slice(0, 1) };
    return { why: "It is not in the wordnet.", offers: closeTo(table, key) };
  }

  // The pages that answer for a word with no page: the index of words, and the one for a wrong address.

  async function answer(section, typed) {
    const { page, why, offers } = await lookUp(typed);
    if (page && new URL(page, location).pathname !== location.pathname) return location.replace(page + location.hash);
    if (!why) return;
    const links = offers.flatMap((wordform) => [", ", element("a", { href: address(wordform) }, wordform)]).slice(1);
    section.replaceChildren(element("h1", {}, `No page for “${typed}”`), element("p", { className: "lead" }, why));
    if (links.length) section.append(element("p", {}, "Did you mean ", ...links, "?"));
    section.hidden = false;
  }

  function askedFor() {
    try {
      return (parameters.get("q") ?? decodeURIComponent(location.pathname.slice(root.length).match(/^word\/(.+?)\/?(index\.html)?$/)[1])).trim();
    } catch {
      return "";
    }
  }

  const section = document.getElementById("answer");
  if (section && askedFor()) answer(section, (input.value = askedFor()));
  if (parameters.has("from") && document.querySelector(".headword")) {
    const notice = `There is no page for “${parameters.get("from")}”, so this is the page of its uninflected form.`;
    document.querySelector("main").prepend(element("p", { className: "notice", role: "status" }, notice));
  }

  // The search box.

  const list = element("ul", { id: "suggestions", role: "listbox", ariaLabel: "Suggestions", hidden: true });
  let found = [], chosen = -1;
  form.append(list);
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false, ariaKeyShortcuts: "/" });
  Object.assign(input, { autocomplete: "off", autocapitalize: "none", spellcheck: false });
  input.setAttribute("aria-controls", list.id);

  function show(isOpen, number = -1) {
    list.hidden = !(isOpen && found.length);
    input.ariaExpanded = !list.hidden;
    chosen = number;
    [...list.children].forEach((item, place) => (item.ariaSelected = place === chosen));
    input.setAttribute("aria-activedescendant", list.children[chosen]?.id ?? "");
  }

  function option(word, number) {
    const note = word.note ?? (word.lemmas > 1 ? `${word.lemmas} lemmas` : "");
    const onclick = () => location.assign(address(word.form));
    return element("li", { id: `suggestion-${number}`, role: "option", onclick }, word.form, element("small", {}, note));
  }

  // The word itself, its uninflected forms, then those that start so, with homonyms first.
  async function suggest() {
    const typed = input.value, key = plain(typed);
    show(!list.hidden);
    const table = key && (await tableFor(typed));
    const stems = table ? (await uninflected(table, key)).map((form) => ({ form, note: "uninflected" })) : [];
    if (typed !== input.value) return;
    const starts = table ? table.words.filter((word) => word.lemmas && word.key.startsWith(key)) : [];
    const rank = (word) => (word.key === key ? 0 : word.note ? 1 : word.lemmas > 1 ? 2 : 3);
    found = [...stems, ...starts].sort((a, b) => rank(a) - rank(b)).slice(0, SHOWN);
    list.replaceChildren(...found.map(option));
    show(document.activeElement === input);
  }

  input.addEventListener("input", suggest);
  input.addEventListener("focus", suggest);
  input.addEventListener("blur", () => show(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus until the click
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) show(true, ((chosen + 1 + step + found.length + 1) % (found.length + 1)) - 1);
    else if (event.key === "Escape" && !list.hidden) show(false);
    else return;
    event.preventDefault();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    if (chosen >= 0) location.assign(address(found[chosen].form));
    else if (plain(typed)) location.assign((await lookUp(typed)).page ?? `${root}words/?${new URLSearchParams({ q: typed })}`);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.matches("input, textarea, select")) {
      event.preventDefault();
      input.select();
    }
  });
}
