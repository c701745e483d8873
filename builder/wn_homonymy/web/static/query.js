// Runs the editor's query and shows its result. Every value is set as text.
{
  const byId = (id) => document.getElementById(id);
  const [form, status, result, stop, save, undo] = ["editor", "status", "result", "stop", "save", "undo"].map(byId);
  const editor = form.elements.query;
  const choice = form.querySelector("select");
  const examples = new Map([...document.querySelectorAll("pre[data-example]")].map((x) => [x.dataset.example, x.textContent]));
  const MOST_LINES = 1000, MOST_LETTERS = 200_000, MOST_IN_CELL = 1000;
  let running, shown, typing, hasAnswered;

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
  const valueOf = (term) => (typeof term?.value === "object" ? JSON.stringify(term.value) : (term?.value ?? ""));

  async function send(query, signal) {
    const headers = { Accept: "application/sparql-results+json, text/turtle" };
    let response, text;
    try {
      response = await fetch(form.action, { method: "POST", body: new URLSearchParams({ query }), headers, signal });
      text = await response.text();
    } catch {
      throw new Error("The server cannot be reached. Is wn-homonymy serve still running?");
    }
    hasAnswered = true;
    if (!response.ok) throw new Error(text.trimEnd() || `The server answered ${response.status}.`);
    return response.headers.get("Content-Type").startsWith("text/turtle") ? text : JSON.parse(text);
  }

  // A result

  const literal = (term) => JSON.stringify(term.value) + (term["xml:lang"] === "en" ? "@en" : "");
  const mayHavePage = (term) => term?.type === "literal" && /^[^\\"]{1,60}$/.test(term.value) && (term["xml:lang"] === "en" || /-\d+$/.test(term.value));

  // Only the store knows which values are lemma ids and wordforms.
  async function pagesOf(rows, signal) {
    const values = [...new Set(rows.flatMap(Object.values).filter(mayHavePage).map(literal))];
    const pages = new Map();
    while (values.length) {
      const found = await send(
        `SELECT ?value ?lemma { VALUES ?value { ${values.splice(0, 1000).join(" ")} }
          LATERAL { { ?lemma dct:identifier ?value } UNION { ?lemma rdfs:label ?value } FILTER (CONTAINS(STR(?lemma), "-lemma-")) } }`,
        signal,
      );
      for (const { value, lemma } of found.results.bindings) pages.set(literal(value), value["xml:lang"] ? lemma.value.split("#")[0] : lemma.value);
    }
    return pages;
  }

  function cell(term, pages) {
    const { base, root } = form.dataset;
    const value = valueOf(term);
    const text = value.length > MOST_IN_CELL ? `${value.slice(0, MOST_IN_CELL)}…` : value;
    const iri = term?.type === "uri" ? value : ((mayHavePage(term) && pages.get(literal(term))) || "");
    if (iri.startsWith(base)) {
      const path = iri.slice(base.length).replace(/^ontology#/, "ontology/#");
      return element("a", { href: root + path }, iri === value ? text.slice(base.length) : text);
    }
    return /^https?:/.test(iri) ? element("a", { href: iri }, text) : text;
  }

  // A spreadsheet would run text that starts with one of these marks, so it gains an apostrophe.
  function csv(lines) {
    const guarded = (text) => (/^'*[=+\-@\t\r]/.test(text) && isNaN(text) ? `'${text}` : text);
    const quoted = (text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    return lines.map((cells) => `${cells.map(guarded).map(quoted).join(",")}\r\n`).join("");
  }

  async function outcome(signal) {
    const answer = await send(editor.value, signal);
    if (typeof answer === "string") {
      const start = answer.slice(0, MOST_LETTERS).split("\n", MOST_LINES).join("\n");
      const message = start.length < answer.length ? "A graph, as Turtle. Its start is shown; Save has it all." : "A graph, as Turtle.";
      return { message, content: element("pre", {}, start), name: "result.ttl", whole: () => answer };
    }
    if ("boolean" in answer) return { message: answer.boolean ? "Yes." : "No.", name: "result.csv", whole: () => `${answer.boolean}\r\n` };
    const [names, rows] = [answer.head.vars, answer.results.bindings];
    const first = rows.slice(0, MOST_LINES);
    const pages = await pagesOf(first, signal).catch(() => new Map());
    const line = (tag, cells) => element("tr", {}, ...cells.map((content) => element(tag, {}, content)));
    const lines = first.map((row) => line("td", names.map((name) => cell(row[name], pages))));
    return {
      message: counted(rows.length, "row") + (rows.length > first.length ? `. The first ${MOST_LINES.toLocaleString("en")} are shown; Save has them all.` : "."),
      content: element("table", {}, element("thead", {}, line("th", names)), element("tbody", {}, ...lines)),
      name: "result.csv",
      whole: () => csv([names, ...rows.map((row) => names.map((name) => valueOf(row[name])))]),
    };
  }

  // An error ends in a quoted line with a caret under it, which a narrow screen would part from its place.
  function marked(message) {
    const [, cause, line, indent] = message.match(/^(.*)\n(.*)\n( *)\^$/) ?? [];
    if (!cause) return [message];
    const [before, after] = [line.slice(0, indent.length), line.slice(indent.length)];
    const word = after.match(/^\S*/)[0];
    return [cause, element("code", {}, before.trimStart(), element("mark", {}, word || " "), after.slice(word.length))];
  }

  // Shows an outcome, and ends any query that is still running.
  function show(found) {
    running?.abort();
    shown = found;
    status.replaceChildren(...marked(found.message));
    status.classList.toggle("error", found.isError === true);
    result.replaceChildren(found.content ?? "");
    result.hidden = !found.content;
    save.disabled = !found.whole;
    stop.disabled = !found.isRunning;
  }

  async function run() {
    show({ message: hasAnswered ? "Running…" : "Running… A server that has just started builds its store first.", isRunning: true });
    const { signal } = (running = new AbortController());
    const found = await outcome(signal).catch((error) => ({ message: error.message, isError: true }));
    if (signal.aborted) return;
    show(found);
    const [, line, column] = (found.isError && found.message.match(/at line (\d+), column (\d+)/)) || [];
    if (line) {
      const place = editor.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, column - 1);
      editor.focus();
      editor.setSelectionRange(place, place + editor.value.slice(place).search(/\s|$/));
    }
  }

  // The address holds the query, and choosing an example is a step in the history.

  function record(isExample = false) {
    clearTimeout(typing);
    const address = `?${new URLSearchParams({ query: editor.value })}`;
    if (isExample) history.pushState("example", "", address);
    else history.replaceState(history.state, "", address);
    showChoice();
  }

  function showChoice() {
    choice.value = [...examples].find(([, text]) => text === editor.value)?.[0] ?? "";
    undo.hidden = history.state !== "example";
  }

  function restore() {
    const query = new URLSearchParams(location.search).get("query");
    const isNew = query !== null && (query !== editor.value || !shown);
    if (isNew) editor.value = query;
    showChoice();
    if (isNew && query.trim()) run();
  }

  choice.addEventListener("change", () => {
    const text = examples.get(choice.value);
    record();
    editor.focus();
    editor.select();
    document.execCommand("insertText", false, text); // the one way to keep Ctrl+Z working
    if (editor.value !== text) editor.value = text;
    editor.scrollTo(0, 0);
    choice.focus();
    record(true);
    run();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    record();
    run();
  });
  editor.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(record, 300);
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  undo.addEventListener("click", () => history.back());
  stop.addEventListener("click", () => show({ message: "Stopped." }));
  save.addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([shown.whole()]));
    element("a", { href, download: shown.name }).click();
    setTimeout(URL.revokeObjectURL, 60_000, href);
  });
  addEventListener("popstate", restore);
  addEventListener("pagehide", () => shown?.isRunning && stop.click());
  restore();
}
