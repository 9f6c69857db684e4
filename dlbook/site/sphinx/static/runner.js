// Code that runs in the page: cells and labs. Nothing is loaded before the reader asks for it.
(() => {
  const { say, make, button, saved } = dlbook;
  const here = document.currentScript.src;
  const library = (name) => import(new URL(`../../_runtime/${name}.js`, here));
  const STAGES = [
    say("Loading Python (10 MB, once) …", "Python wird geladen (einmalig 10 MB) …"),
    say("Loading NumPy …", "NumPy wird geladen …"),
    say("Starting NumPy …", "NumPy startet …"),
    say("Running …", "Läuft …"),
  ];
  const UNAVAILABLE =
    location.protocol === "file:"
      ? say(
          "Python cannot start in a page opened from disk. Run “dlbook serve”, " +
            "or “python -m http.server” in the site’s folder, and open http://localhost:8000.",
          "In einer Seite, die als Datei geöffnet ist, kann Python nicht starten. Führen Sie „dlbook serve“ " +
            "oder im Ordner der Website „python -m http.server“ aus und öffnen Sie http://localhost:8000.",
        )
      : say(
          "Python could not be loaded. Check your connection and try again. " +
            "A site that was built without npm has no Python.",
          "Python ließ sich nicht laden. Prüfen Sie die Verbindung und versuchen Sie es erneut. " +
            "Einer Website, die ohne npm erzeugt wurde, fehlt Python.",
        );
  const RESET = say("Reset", "Zurücksetzen");
  let worker = null;
  let stopRunning = null; // one worker serves the whole page, a run at a time

  function activate(place) {
    const { code: key, lab = "" } = place.dataset;
    const listing = place.querySelector(".highlight");
    const source = listing.querySelector("pre");
    const [original, highlighted] = [source.textContent.trimEnd(), [...source.childNodes]];
    const built = [...place.querySelectorAll(".cell_output, .stage")];
    const output = make("div.live-output");
    const status = make("p.run-status", { role: "status" });
    const progress = make("progress", { max: STAGES.length, hidden: true });
    progress.ariaLabel = say("Progress", "Fortschritt");
    let code = saved.code.read()[key] ?? original;
    let editor = null;
    let discarded = null;

    function report(text, kind = "") {
      status.className = `run-status ${kind}`;
      status.textContent = text;
    }

    function keep(text, replaced = null) {
      [code, discarded] = [text, replaced];
      showCode();
      buttons.reset.textContent = discarded === null ? RESET : say("Undo", "Rückgängig");
      saved.code.set(key, text === original ? undefined : text);
    }

    function openEditor() {
      if (location.protocol === "file:") return Promise.reject();
      editor ??= library("editor").then(({ edit }) => {
        const parent = make("div.editor");
        listing.after(parent);
        const label = say("Python code. To leave: Escape, Tab.", "Python-Code. Zum Verlassen: Escape, Tab.");
        return edit(parent, code, { label, onChange: keep, onRun: run });
      });
      return editor.catch((error) => ((editor = null), Promise.reject(error)));
    }
    const beginEditing = () => openEditor().then((view) => view.focus(), () => report(UNAVAILABLE, "bad"));

    function setRunning(stop) {
      stopRunning = stop;
      progress.hidden = !stop;
      if (!stop && document.activeElement === buttons.stop) buttons.run.focus({ preventScroll: true });
      buttons.stop.hidden = !stop;
    }

    function end(text, kind) {
      worker?.terminate();
      worker = null;
      setRunning(null);
      report(text, kind);
    }

    async function run() {
      if (location.protocol === "file:") return report(UNAVAILABLE, "bad");
      stopRunning?.();
      openEditor().catch(() => {});
      const sent = code;
      let shown = Promise.resolve(); // keeps text and plots in their order
      const actions = {
        stage(stage) {
          progress.value = stage + 0.5;
          report(STAGES[stage]);
          for (const part of built) part.hidden ||= stage === STAGES.length - 1;
        },
        text(text) {
          if (!output.lastChild?.matches("pre")) output.append(make("pre", { tabIndex: 0 }));
          output.lastChild.append(text);
        },
        sketch: async (sketch) => (await library("charts")).draw(output, sketch),
        result({ right, message, line }) {
          setRunning(null);
          report(message || say("Done.", "Fertig."), { true: "good", false: "bad" }[right]);
          if (line) openEditor().then((view) => (view.pointAt(line), view.focus()));
          if (right) saved.labs.set(lab, sent);
        },
        failure: (cause) => end(`${UNAVAILABLE}\n(${cause})`, "bad"),
      };
      output.replaceChildren();
      const mine = (worker ??= new Worker(new URL("python.js", here), { type: "module" }));
      mine.onerror = () => mine === worker && end(UNAVAILABLE, "bad");
      mine.onmessage = ({ data }) => {
        const [[name, content]] = Object.entries(data);
        shown = shown.then(() => mine === worker && actions[name](content)).catch(actions.failure);
      };
      setRunning(() => end(say("Stopped.", "Angehalten.")));
      mine.postMessage({ code, lab, solved: saved.labs.read(), language: document.documentElement.lang });
    }

    // Kept current behind the editor too, which draws only the lines in view and so cannot be printed.
    function showCode() {
      source.replaceChildren(...(code === original ? highlighted : [code]));
    }

    // Until she types again, the same button brings her code back: a phone has no Ctrl+Z.
    async function reset() {
      if (!buttons.stop.hidden) stopRunning();
      const [before, after] = [code, discarded ?? original];
      (await editor)?.replace(after);
      keep(after, after === original && before !== original ? before : null);
      for (const part of built) part.hidden = code !== original;
      output.replaceChildren();
      report(discarded === null ? "" : say("The book’s code is back.", "Der Code des Buchs ist wiederhergestellt."));
    }

    const buttons = {
      run: button("run", lab ? say("Run and check", "Ausführen und prüfen") : say("Run", "Ausführen"), run),
      stop: button("stop", say("Stop", "Anhalten"), () => stopRunning?.()),
      edit: button("edit", say("Edit", "Bearbeiten"), beginEditing),
      reset: button("reset", RESET, reset),
    };
    buttons.stop.hidden = true;
    source.addEventListener("click", () => getSelection().isCollapsed && beginEditing());
    const controls = make("div.controls", {}, ...Object.values(buttons), progress);
    listing.closest(".cell_input, .workbench > *").after(controls, output, status);
    showCode();
    for (const part of built) part.hidden = code !== original;
    if (saved.labs.read()[lab]) report(say("You have solved this lab.", "Diese Aufgabe haben Sie gelöst."), "good");
  }

  for (const place of document.querySelectorAll("[data-code]")) activate(place);

  // Hints come one at a time, and then the solution.
  for (const hint of document.querySelectorAll(".lab .hint")) {
    const next = hint.nextElementSibling;
    next.classList.add("held-back");
    hint.addEventListener("toggle", () => next.classList.remove("held-back"));
  }
})();
