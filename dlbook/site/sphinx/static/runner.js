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
          "Python cannot start in a page opened from disk. Run “dlbook serve”, or “python -m http.server” in the site’s folder, and open http://localhost:8000.",
          "In einer Seite, die als Datei geöffnet ist, kann Python nicht starten. Führen Sie „dlbook serve“ aus, oder „python -m http.server“ im Ordner der Website, und öffnen Sie http://localhost:8000.",
        )
      : say(
          "Python could not be loaded. Check your connection and try again. A site that was built without npm has no Python.",
          "Python ließ sich nicht laden. Prüfen Sie die Verbindung und versuchen Sie es erneut. Einer Website, die ohne npm erzeugt wurde, fehlt Python.",
        );
  let worker = null;
  let stopRunning = null; // one worker serves the whole page, a run at a time

  function activate(place) {
    const { code: key, lab = "" } = place.dataset;
    const listing = place.querySelector(".highlight");
    const original = listing.querySelector("pre").textContent.trimEnd();
    const built = [...place.querySelectorAll(".cell_output, .stage")];
    const output = make("div.live-output");
    const status = make("p.run-status", { role: "status" });
    const progress = make("progress", { max: STAGES.length, hidden: true, ariaLabel: say("Progress", "Fortschritt") });
    let code = saved.code.read()[key] ?? original;
    let editor = null;

    function report(text, kind = "") {
      status.className = `run-status ${kind}`;
      status.textContent = text;
    }

    function keep(text) {
      code = text;
      saved.code.set(key, text === original ? undefined : text);
    }

    function openEditor() {
      if (location.protocol === "file:") return Promise.reject();
      editor ??= library("editor").then(({ edit }) => {
        const parent = make("div.editor");
        listing.after(parent);
        listing.hidden = true;
        const label = say("Python code. Escape, then Tab, leaves it.", "Python-Code. Escape und dann Tab verlässt ihn.");
        return edit(parent, code, { label, onChange: keep, onRun: run });
      });
      return editor.catch((error) => ((editor = null), Promise.reject(error)));
    }
    const beginEditing = () => openEditor().then((view) => view.focus(), () => report(UNAVAILABLE, "bad"));

    function setRunning(stop) {
      stopRunning = stop;
      progress.hidden = !stop;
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

    async function reset() {
      if (!buttons.stop.hidden) stopRunning();
      keep(original);
      (await editor)?.replace(original);
      output.replaceChildren();
      for (const part of built) part.hidden = false;
      report(editor ? say("The book’s code is back. Ctrl+Z undoes this.", "Der Code des Buchs ist wiederhergestellt. Strg+Z macht das rückgängig.") : "");
    }

    const buttons = {
      run: button("run", lab ? say("Run and check", "Ausführen und prüfen") : say("Run", "Ausführen"), run),
      stop: button("stop", say("Stop", "Anhalten"), () => stopRunning?.()),
      edit: button("edit", say("Edit", "Bearbeiten"), beginEditing),
      reset: button("reset", say("Reset", "Zurücksetzen"), reset),
    };
    buttons.stop.hidden = true;
    listing.querySelector("pre").addEventListener("click", () => getSelection().isCollapsed && beginEditing());
    listing.closest(".cell_input, .workbench > *").after(make("div.controls", {}, ...Object.values(buttons), progress), output, status);
    if (code !== original) {
      listing.querySelector("pre").textContent = code;
      for (const part of built) part.hidden = true;
    }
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
