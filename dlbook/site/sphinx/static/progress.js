// The reader's progress by chapter, and its way into a file and back.
(() => {
  const panel = document.querySelector(".progress-overview");
  if (!panel) return;
  const { say, make, button, saved } = dlbook;
  const isText = (item) => typeof item === "string";
  const LARGEST_FILE = 5e6;
  // For each kind: what an entry looks like, and how one from a file joins the one that is here.
  const KINDS = {
    cards: [
      (card) => [0, 1, 2, 3, 4, 5].includes(card?.box) && Number.isFinite(card.due),
      (here, other) => (here.due > other.due ? here : other),
    ],
    drills: [
      (solved) => Array.isArray(solved) && solved.every((variant) => Number.isInteger(variant) && variant >= 0),
      (here, other) => [...new Set([...here, ...other])],
    ],
    labs: [isText, (here) => here],
    code: [isText, (here, other, replace) => (replace ? other : here)],
  };
  const body = make("tbody");
  const message = make("p", { role: "status" });

  function show() {
    const [drills, labs] = [saved.drills.read(), saved.labs.read()];
    const share = (ids, done) => make("td", {}, `${ids.filter((id) => done[id]?.length).length} / ${ids.length}`);
    const rows = [...document.querySelectorAll(".all-drills .chapter")].map((chapter) => {
      const { content, dataset } = chapter.querySelector("template");
      const ids = [...content.querySelectorAll(".drill")].map((block) => block.dataset.exercise);
      const title = make("td", {}, chapter.querySelector("h2 a").cloneNode(true));
      return make("tr", {}, title, share(ids, drills), share(dataset.labs.split(" ").filter(Boolean), labs));
    });
    body.replaceChildren(...rows);
  }

  function save() {
    const all = Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, saved[kind].read()]));
    const file = new Blob([JSON.stringify({ format: "dlbook-progress", version: 1, ...all }, null, 1)]);
    make("a", { href: URL.createObjectURL(file), download: "dlbook-progress.json" }).click();
  }

  function parsed(text) {
    const content = JSON.parse(text);
    const fits = ([kind, [isValid]]) =>
      content[kind].constructor === Object && Object.values(content[kind]).every(isValid);
    const known = content.format === "dlbook-progress" && content.version === 1;
    if (!known || !Object.entries(KINDS).every(fits)) throw new Error();
    return content;
  }

  async function load({ target }) {
    const [file] = target.files;
    let content;
    try {
      content = parsed(file.size > LARGEST_FILE ? "" : await file.text());
    } catch {
      message.textContent = say(
        `${file.name} is not progress that this edition can read. Nothing was changed.`,
        `${file.name} ist kein Fortschritt, den diese Ausgabe lesen kann. Es wurde nichts geändert.`,
      );
      return;
    } finally {
      target.value = "";
    }
    const clash = Object.entries(saved.code.read()).some(([key, code]) => (content.code[key] ?? code) !== code);
    const question = say(
      "Some code in the file differs from the code here. OK takes the file’s, Cancel keeps the code here.",
      "Die Datei enthält teils anderen Code. „OK“ übernimmt ihn, „Abbrechen“ behält den Code in diesem Browser.",
    );
    const replace = clash && confirm(question);
    for (const [kind, [, join]] of Object.entries(KINDS)) {
      saved[kind].change((here) => {
        const joined = ([id, item]) => [id, Object.hasOwn(here, id) ? join(here[id], item, replace) : item];
        return { ...here, ...Object.fromEntries(Object.entries(content[kind]).map(joined)) };
      });
    }
    message.textContent = say("The file was added to your progress.", "Der Fortschritt wurde importiert.");
    show();
  }

  function reset() {
    const question = say(
      "Delete all your progress and code, flashcards included?",
      "Ihren gesamten Fortschritt samt Code und dem Stand der Lernkarten löschen?",
    );
    if (!confirm(question)) return;
    for (const store of Object.values(saved)) store.change(() => ({}));
    location.reload();
  }

  const picker = make("input", { type: "file", accept: ".json", hidden: true, onchange: load });
  const titles = [say("Chapter", "Kapitel"), say("Drills", "Rechnen"), say("Labs", "Programmieren")];
  const head = make("thead", {}, make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title))));
  const buttons = [
    button("export", say("Export", "Exportieren"), save),
    button("import", say("Import", "Importieren"), () => picker.click()),
    button("reset", say("Reset", "Zurücksetzen"), reset),
  ];
  panel.append(make("table.table", {}, head, body), make("div.controls", {}, ...buttons, picker), message);
  document.addEventListener("dlbook-progress", show);
  addEventListener("pageshow", show);
  show();
})();
