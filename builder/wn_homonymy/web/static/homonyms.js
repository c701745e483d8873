// Filter the homonyms. Each has a tag for every choice that it fits, and the choices live in the address.
{
  const form = document.getElementById("filters");
  const more = document.getElementById("more");
  const entries = [...document.querySelectorAll(".homonyms > div")].map((element) => ({
    element, word: element.querySelector("dt").textContent.toLowerCase(), tags: new Set(element.dataset.tags.split(" ")),
  }));
  const AT_A_TIME = 48;

  function show(most) {
    const chosen = [...new FormData(form)].filter(([, value]) => value);
    const fits = (entry) =>
      chosen.every(([name, value]) => (name === "start" ? entry.word.startsWith(value.trim().toLowerCase()) : entry.tags.has(`${name}:${value}`)));
    const found = entries.filter(fits);
    const shown = new Set(found.slice(0, most));
    for (const entry of entries) entry.element.hidden = !shown.has(entry);
    form.querySelector("[role=status]").textContent = `${found.length.toLocaleString("en")} of ${entries.length.toLocaleString("en")}`;
    more.hidden = shown.size === found.length;
    more.onclick = () => show(most * 4);
    history.replaceState({ most }, "", chosen.length ? `?${new URLSearchParams(chosen)}` : location.pathname);
  }

  for (const [name, value] of new URLSearchParams(location.search)) if (form.elements.namedItem(name)) form.elements[name].value = value;
  form.addEventListener("input", () => show(AT_A_TIME));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.hidden = false;
  show(history.state?.most ?? AT_A_TIME);
}
