// Runs the editor's query and shows its result. Every value is set as text.
{
  const form = document.getElementById("editor");
  const editor = form.elements.query;
  const choice = form.querySelector("select");
  const status = document.getElementById("status");
  const result = document.getElementById("result");
  const SHOWN = 1000;
  let latest = 0;

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  function say(message, isError = false) {
    status.textContent = message;
    status.classList.toggle("error", isError);
  }

  async function send(accept) {
    const body = new URLSearchParams({ query: editor.value });
    const response = await fetch(form.action, { method: "POST", body, headers: { Accept: `${accept}, text/turtle` } });
    if (!response.ok) throw new Error(await response.text());
    return [response, response.headers.get("Content-Type").startsWith("text/turtle")];
  }

  function cell(term) {
    if (term?.type !== "uri") return typeof term?.value === "object" ? JSON.stringify(term.value) : (term?.value ?? "");
    const { base, root } = form.dataset;
    if (term.value.startsWith(base)) {
      const path = term.value.slice(base.length);
      return element("a", { href: root + path }, path);
    }
    return /^https?:/.test(term.value) ? element("a", { href: term.value }, term.value) : term.value;
  }

  function table(names, rows) {
    const line = (tag, cells) => element("tr", {}, ...cells.map((content) => element(tag, {}, content)));
    const lines = rows.slice(0, SHOWN).map((row) => line("td", names.map((name) => cell(row[name]))));
    return element("table", {}, element("thead", {}, line("th", names)), element("tbody", {}, ...lines));
  }

  async function outcome() {
    const [response, isGraph] = await send("application/sparql-results+json");
    if (isGraph) return ["A graph, as Turtle.", element("pre", {}, await response.text())];
    const answer = await response.json();
    if ("boolean" in answer) return [answer.boolean ? "Yes." : "No."];
    const rows = answer.results.bindings;
    const count = `${rows.length.toLocaleString("en")} row${rows.length === 1 ? "" : "s"}`;
    return [rows.length > SHOWN ? `${count}; the first ${SHOWN} are shown.` : `${count}.`, table(answer.head.vars, rows)];
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const run = ++latest;
    result.hidden = true;
    say("Running…");
    const [message, content, isError] = await outcome().catch((error) => [error.message, null, true]);
    if (run !== latest) return;
    say(message, isError === true);
    result.replaceChildren(content ?? "");
    result.hidden = !content;
  });

  document.getElementById("save").addEventListener("click", async () => {
    try {
      const [response, isGraph] = await send("text/csv");
      const href = URL.createObjectURL(await response.blob());
      element("a", { href, download: isGraph ? "result.ttl" : "result.csv" }).click();
    } catch (error) {
      say(error.message, true);
    }
  });

  choice.addEventListener("change", () => {
    editor.value = document.getElementById(choice.value).querySelector("pre").textContent;
    form.requestSubmit();
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
}
