// Search as you type, from one list of words, so that it needs nothing of the host.
{
  const form = document.querySelector("form[role=search]");
  const input = form.elements.q;
  const list = document.getElementById("suggestions");
  const root = form.dataset.root;
  const SHOWN = 10;
  let loading, found = [], active = 0;

  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").trim().toLowerCase();

  async function load() {
    const response = await fetch(`${root}words.json`);
    return (await response.json()).map(([form, name, lemmas]) => ({ form, name: name || form, lemmas, key: fold(form) }));
  }

  const words = () => (loading ??= load().catch(() => (loading = null)));

  // The word itself, then those that start so (homonyms first), then those that contain it, then its stems.
  function matches(all, typed) {
    const key = fold(typed);
    const rank = (word) =>
      word.form === typed ? 0 : word.key === key ? 1 : word.key.startsWith(key) ? (word.lemmas ? 2 : 3) : word.key.includes(key) ? 4 : 5;
    const isStem = (word) => word.key.length > 2 && key.length - word.key.length <= 4 && key.startsWith(word.key);
    return all
      .filter((word) => word.key.includes(key) || isStem(word))
      .sort((a, b) => rank(a) - rank(b) || (rank(a) === 5 ? b.key.length - a.key.length : 0))
      .slice(0, SHOWN);
  }

  const address = (word) => `${root}word/${word.name}/`;

  function option(word, number) {
    const item = document.createElement("li");
    item.id = `suggestion-${number}`;
    item.setAttribute("role", "option");
    item.append(word.form);
    if (word.lemmas) item.append(Object.assign(document.createElement("small"), { textContent: `${word.lemmas} lemmas` }));
    item.addEventListener("click", () => location.assign(address(word)));
    return item;
  }

  function show(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    found.forEach((_, number) => list.children[number].setAttribute("aria-selected", number === active));
    if (isOpen && found.length) input.setAttribute("aria-activedescendant", `suggestion-${active}`);
    else input.removeAttribute("aria-activedescendant");
  }

  async function suggest() {
    const all = await words();
    const typed = input.value.trim();
    found = typed && all ? matches(all, typed) : [];
    active = 0;
    list.replaceChildren(...found.map(option));
    if (!found.length) {
      const textContent = all ? "Not in the layer, which has lower-case words with two or more senses." : "The list of words did not load.";
      list.append(Object.assign(document.createElement("li"), { className: "none", textContent }));
    }
    show(Boolean(typed) && document.activeElement === input);
  }

  input.addEventListener("input", suggest);
  input.addEventListener("focus", suggest);
  input.addEventListener("blur", () => show(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus until the click
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length) {
      active = (active + step + found.length) % found.length;
      show(true);
    } else if (event.key === "Escape" && !list.hidden) show(false);
    else return;
    event.preventDefault();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await words();
    if (found.length) location.assign(address(found[active]));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.ctrlKey && !event.metaKey && !event.target.matches("input, textarea, select")) {
      event.preventDefault();
      input.focus();
    }
  });

  if ((input.value ||= new URLSearchParams(location.search).get("q") ?? "")) input.focus();
}
